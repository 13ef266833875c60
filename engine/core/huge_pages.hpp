#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace trigon {

constexpr std::size_t hugePageBytes = std::size_t{1} << 21U;

/// Reserves room, and asks for huge pages there, which take far fewer faults to fill. Returns the
/// whole huge pages within the room. The system may decline, and then small ones come as usual.
template <typename T>
std::span<std::byte> reserveInHugePages(std::vector<T>& values, std::size_t count)
{
    values.reserve(count);
    void* start = values.data();
    std::size_t bytes = count * sizeof(T);
    if (std::align(hugePageBytes, hugePageBytes, start, bytes) == nullptr) {
        return {};
    }
    bytes -= bytes % hugePageBytes;
    madvise(start, bytes, MADV_HUGEPAGE);
    return {static_cast<std::byte*>(start), bytes};
}

} // namespace trigon
