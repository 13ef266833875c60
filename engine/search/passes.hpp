#pragma once

#include "core/bulk_vector.hpp"
#include "search/searcher.hpp"

/// The two passes over all queries. Ranges of their rows are dealt among the ranks, each of which
/// has a tree of all the points.
namespace trigon::search {

/// In huge pages if the system grants them, since fetching small ones takes longer than a GPU
/// takes to fill them.
std::vector<std::int64_t> zeros(std::int64_t size);

/// Afterwards the leader has all counts.
void countAll(Searcher& searcher, std::span<std::int64_t> counts, Context& context);

/// Sets `offsets`, which has one place more, to 0 and then the running totals of `counts`.
void addUp(std::span<const std::int64_t> counts, std::span<std::int64_t> offsets);

/// Every rank needs all `offsets`. The leader gets the lists, and the others nothing.
BulkVector<std::int64_t> listAll(Searcher& searcher, std::span<const std::int64_t> offsets,
                                 Context& context);

} // namespace trigon::search
