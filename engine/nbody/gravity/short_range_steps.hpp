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

/// Flags for a box of cells round this rank's particles, in a periodic grid whose cells are at
/// least as wide as the pair force reaches.
struct CellFlags {
    std::uint32_t* flags = nullptr;
    int side = 1;
    Vec3<int> origin;
    Vec3<int> extent;

    [[nodiscard]] std::size_t size() const
    {
        return std::size_t{1} * extent.x * extent.y * extent.z;
    }

    [[nodiscard]] TRIGON_HOST_DEVICE Vec3<int> cellAt(std::uint32_t index) const
    {
        const auto row = static_cast<int>(index / extent.z);
        const Vec3<int> cell =
            origin + Vec3<int>{row / extent.y, row % extent.y, static_cast<int>(index % extent.z)};
        return {wrapped(cell.x, side), wrapped(cell.y, side), wrapped(cell.z, side)};
    }

    /// The flag of the cell that holds `point`, which must be within the box.
    [[nodiscard]] TRIGON_HOST_DEVICE std::uint32_t& at(Point point) const
    {
        const Vec3<int> cell = cellOf(point, side) - origin;
        const auto lifted = [this](int i) { return i < 0 ? i + side : i; };
        return flags[(lifted(cell.x) * extent.y + lifted(cell.y)) * extent.z + lifted(cell.z)];
    }

    /// Calls `visit` with the flags of a cell and its neighbours, as far as they are in the box.
    template <typename Visit>
    TRIGON_HOST_DEVICE void forAround(Vec3<int> cell, Visit visit) const
    {
        for (std::uint32_t neighbour = 0; neighbour < 27; ++neighbour) {
            const Vec3<int> n = cell + siteOf(neighbour, 3) - Vec3<int>{1, 1, 1} - origin;
            const Vec3<int> at{wrapped(n.x, side), wrapped(n.y, side), wrapped(n.z, side)};
            if (at.x < extent.x && at.y < extent.y && at.z < extent.z) {
                visit(flags[(at.x * extent.y + at.y) * extent.z + at.z]);
            }
        }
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
            raiseFlag(cells.at(bodies[i].position));
        }
    }
};

struct FlagNeighbours {
    CellFlags from;
    CellFlags to;

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        if (from.flags[index] != 0) {
            to.forAround(from.cellAt(static_cast<std::uint32_t>(index)),
                         [](std::uint32_t& flag) { raiseFlag(flag); });
        }
    }
};

struct InFlaggedCell {
    const Body* bodies;
    CellFlags cells;

    TRIGON_HOST_DEVICE bool operator()(std::size_t i) const
    {
        return cells.at(bodies[i].position) != 0;
    }
};

struct HasActiveOrigin {
    const std::uint32_t* origins;
    ActiveSet active;

    TRIGON_HOST_DEVICE bool operator()(std::size_t i) const { return active.holds(origins[i]); }
};

} // namespace step
} // namespace trigon::nbody
