#pragma once

#include "nbody/compute/atomics.hpp"
#include "nbody/compute/body.hpp"

#include <cstddef>
#include <cstdint>

namespace trigon::nbody {

/// The particles whose substeps end now.
struct ActiveSet {
    const std::uint8_t* rungs;
    int lowestRung;

    [[nodiscard]] TRIGON_HOST_DEVICE bool holds(std::size_t i) const
    {
        return rungs[i] >= lowestRung;
    }
};

/// A flag for each cell of a grid whose cells are at least as wide as the pair force reaches.
struct CellFlags {
    std::uint32_t* flags;
    int side;

    [[nodiscard]] TRIGON_HOST_DEVICE std::uint32_t& at(Vec3<int> cell) const
    {
        return flags[(cell.x * side + cell.y) * side + cell.z];
    }
};

namespace step {

struct FlagActiveCell {
    const Body* bodies;
    ActiveSet active;
    CellFlags cells;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        if (active.holds(i)) {
            raiseFlag(cells.at(cellOf(bodies[i].position, cells.side)));
        }
    }
};

struct FlagNeighbours {
    CellFlags from;
    CellFlags to;

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        if (from.flags[index] == 0) {
            return;
        }
        const int side = from.side;
        const Vec3<int> cell = siteOf(static_cast<std::uint32_t>(index), side);
        for (std::uint32_t neighbour = 0; neighbour < 27; ++neighbour) {
            const Vec3<int> n = cell + siteOf(neighbour, 3) - Vec3<int>{1, 1, 1};
            raiseFlag(to.at({wrapped(n.x, side), wrapped(n.y, side), wrapped(n.z, side)}));
        }
    }
};

struct InFlaggedCell {
    const Body* bodies;
    CellFlags cells;

    TRIGON_HOST_DEVICE bool operator()(std::size_t i) const
    {
        return cells.at(cellOf(bodies[i].position, cells.side)) != 0;
    }
};

struct HasActiveOrigin {
    const std::uint32_t* origins;
    ActiveSet active;

    TRIGON_HOST_DEVICE bool operator()(std::size_t i) const { return active.holds(origins[i]); }
};

} // namespace step
} // namespace trigon::nbody
