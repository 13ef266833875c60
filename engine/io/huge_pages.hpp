#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace trigon::io {

/// Reserves room in a string or vector, and asks for huge pages there. With small ones, a quarter
/// of the time to read a large table goes to page faults.
template <typename Container>
void reserveHuge(Container& values, std::size_t count)
{
    values.reserve(count);
#ifdef MADV_HUGEPAGE
    constexpr std::size_t hugePage = std::size_t{1} << 21U;
    void* start = values.data();
    std::size_t bytes = count * sizeof(typename Container::value_type);
    if (std::align(hugePage, hugePage, start, bytes) != nullptr) {
        madvise(start, bytes - bytes % hugePage, MADV_HUGEPAGE);
    }
#endif
}

} // namespace trigon::io
