#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace trigon::io {

/// Reserves room in a string or vector that is about to be filled, in huge pages if the system has
/// them. Faulting in small pages would take a quarter of the time of reading a large table.
template <typename Container>
void reserveLarge(Container& container, std::size_t count)
{
    container.reserve(count);
#ifdef MADV_HUGEPAGE
    constexpr std::size_t hugePage = std::size_t{1} << 21U;
    void* start = container.data();
    std::size_t bytes = count * sizeof(typename Container::value_type);
    if (std::align(hugePage, hugePage, start, bytes) != nullptr) {
        madvise(start, bytes / hugePage * hugePage, MADV_HUGEPAGE);
    }
#endif
}

} // namespace trigon::io
