#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace trigon {

constexpr std::size_t hugePageBytes = std::size_t{1} << 21U;

/// Huge pages take far fewer faults to fill. Returns the whole ones within the memory. The system
/// may decline, and then small ones come as usual.
inline std::span<std::byte> askForHugePages(void* start, std::size_t bytes)
{
    if (std::align(hugePageBytes, hugePageBytes, start, bytes) == nullptr) {
        return {};
    }
    bytes -= bytes % hugePageBytes;
    madvise(start, bytes, MADV_HUGEPAGE);
    return {static_cast<std::byte*>(start), bytes};
}

template <typename T>
std::span<std::byte> reserveInHugePages(std::vector<T>& values, std::size_t count)
{
    values.reserve(count);
    return askForHugePages(values.data(), count * sizeof(T));
}

} // namespace trigon
