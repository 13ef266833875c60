#include "device/stream_copy.hpp"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cstring>

namespace trigon {

void copyPastCaches(std::byte* to, const std::byte* from, std::size_t bytes)
{
    namespace hn = hwy::HWY_NAMESPACE; // memory sets the pace, so the baseline's vectors will do
    const hn::CappedTag<std::uint8_t, 64> d;
    const std::size_t whole = bytes - bytes % hn::Lanes(d);
    for (std::size_t at = 0; at < whole; at += hn::Lanes(d)) {
        hn::Stream(hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(from + at)), d,
                   reinterpret_cast<std::uint8_t*>(to + at));
    }
    std::memcpy(to + whole, from + whole, bytes - whole);
    hwy::FlushStream();
}

} // namespace trigon
