#pragma once

#include "core/huge_pages.hpp"

#include <memory>
#include <type_traits>
#include <vector>

namespace trigon {

template <typename T>
struct BulkAllocator {
    static_assert(std::is_trivially_copyable_v<T>);
    using value_type = T;

    BulkAllocator() = default;
    template <typename Other>
    explicit BulkAllocator(const BulkAllocator<Other>& /*other*/)
    {
    }

    T* allocate(std::size_t count)
    {
        T* const values = std::allocator<T>().allocate(count);
        askForHugePages(values, count * sizeof(T));
        return values;
    }
    void deallocate(T* values, std::size_t count) { std::allocator<T>().deallocate(values, count); }
    void construct(T* /*place*/) {}

    friend bool operator==(BulkAllocator, BulkAllocator) = default;
};

/// A large array that many threads fill. Its `resize` leaves new values unset, since zeroing them
/// on one thread would take longer than the filling.
template <typename T>
using BulkVector = std::vector<T, BulkAllocator<T>>;

} // namespace trigon
