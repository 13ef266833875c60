#include "device/stream_copy.hpp"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>

namespace trigon {

void copyPastCaches(std::byte* to, const std::byte* from, std::size_t bytes)
{
    namespace hn = hwy::HWY_NAMESPACE; // memory sets the pace, so the baseline's vectors will do
    const hn::CappedTag<std::uint8_t, 64> d;
    const std::size_t aligned =
        std::min(bytes, -reinterpret_cast<std::uintptr_t>(to) % hn::Lanes(d));
    const std::size_t whole = bytes - (bytes - aligned) % hn::Lanes(d);
    std::copy_n(from, aligned, to);
    for (std::size_t at = aligned; at < whole; at += hn::Lanes(d)) {
        hn::Stream(hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(from + at)), d,
                   reinterpret_cast<std::uint8_t*>(to + at));
    }
    std::copy(from + whole, from + bytes, to + whole);
    hwy::FlushStream();
}

} // namespace trigon
