#pragma once

#include "core/ranks.hpp"

#include <mpi.h>

#include <algorithm>
#include <functional>
#include <span>

namespace trigon::parallel {

/// A communicator of all ranks that nothing else uses. Only for `ranks.size() > 1`: a process on
/// its own never starts MPI.
MPI_Comm communicatorOf(const Ranks& ranks);

/// Calls `transfer(first, count)` for pieces of `items`, since MPI counts in `int`.
template <typename T, typename Call>
void inPieces(std::span<T> items, Call transfer)
{
    constexpr std::size_t longest = (std::size_t{1} << 30U) / sizeof(T);
    for (std::size_t first = 0; first < items.size(); first += longest) {
        transfer(&items[first], static_cast<int>(std::min(longest, items.size() - first)));
    }
}

/// Asks `ready` ever less often. A long wait sleeps, and leaves the core to those who are waited
/// for; MPI's own calls would spin.
void waitUntil(const std::function<bool()>& ready);

/// As `MPI_Waitall`, in that way.
void wait(std::span<MPI_Request> requests);
void wait(MPI_Request& request);

} // namespace trigon::parallel
