#pragma once

#include "tracking/cells.hpp"
#include "tracking/seeder.hpp"

namespace trigon::tracking {

/// The hits of an event in order of level and sector. Vectors may read past the last one.
struct SortedHits {
    int count = 0;
    int sectors = 0;
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> z;
    std::vector<double> r;
    std::vector<int> origins;       ///< each hit's place in the event
    std::vector<int> starts;        ///< of each sector of each level, and then the end
    std::vector<double> leastRadii; ///< of each level

    [[nodiscard]] Hit operator[](int hit) const { return {x[hit], y[hit], z[hit], r[hit]}; }
    [[nodiscard]] int firstOn(int level) const { return starts[level * sectors]; }
};

/// A thread builds one hit's list at a time, so the nodes of that list lie side by side, need no
/// pointer to the next, and load as vectors.
struct CellArena {
    static constexpr std::size_t bytesPerCell = sizeof(Cell) + 3 * sizeof(float) + sizeof(int);

    int count = 0;
    std::vector<int> heads; ///< the first cell of each hit, and then the end
    std::vector<Cell> cells;
    std::vector<float> dr; ///< the three parts of each cell's `Stride`
    std::vector<float> dz;
    std::vector<float> length;
    std::vector<int> linkHeads;
    std::vector<Node> links;

    /// Grows, if need be, to take so many more cells.
    void makeRoom(int more);
};

/// How many items a vector may read beyond the last.
constexpr int vectorOverrun = 16;

void findCells(const SortedHits& hits, const SeedingTask& task, CellArena& arena);
void linkCells(const SortedHits& hits, const SeedingTask& task, CellArena& arena);

} // namespace trigon::tracking
