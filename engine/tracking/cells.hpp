#pragma once

#include "core/portable.hpp"

/// The automaton's graph. A cell is a doublet of hits. Each hit heads a list of the cells that end
/// on it, and each cell a list of the cells that link to it from inside.
namespace trigon::tracking {

constexpr int endOfList = -1;

struct alignas(8) Cell {
    int inner;
    int outer;
};

/// The nodes of all lists lie interleaved in one arena.
struct alignas(8) Node {
    int cell;
    int next;
};

/// Calls `visit(a, b, c, d)` with the hits of each chain of three linked cells that ends in `last`.
template <typename Visit>
TRIGON_HOST_DEVICE void forEachChain(int last, const Cell* cells, const int* linkHeads,
                                     const Node* links, Visit visit)
{
    for (int middle = linkHeads[last]; middle != endOfList; middle = links[middle].next) {
        for (int first = linkHeads[links[middle].cell]; first != endOfList;
             first = links[first].next) {
            const Cell start = cells[links[first].cell];
            visit(start.inner, start.outer, cells[last].inner, cells[last].outer);
        }
    }
}

} // namespace trigon::tracking
