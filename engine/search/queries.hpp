#pragma once

#include "search/choices.hpp"
#include "spatial/regions.hpp"

#include <array>

namespace trigon::search {

/// Columns of numbers that someone else owns, in host or in GPU memory.
struct Columns {
    std::array<const double*, 6> values{};
    int dimensions = 3;

    /// From the columns that start at `first`. In two dimensions z is 0.
    [[nodiscard]] TRIGON_HOST_DEVICE Vec3d vector(std::int64_t row, int first = 0) const
    {
        return {values[first][row], values[first + 1][row],
                dimensions == 3 ? values[first + 2][row] : 0.0};
    }
};

/// Turns the rows of a table into regions.
struct Queries {
    Columns columns;
    Shape shape = Shape::Box;
    Boundary boundary = Boundary::Closed;
    bool sized = false; ///< each row has its bounds or radius; else all have `size`
    double size = 0;
    Space space;

    /// Of a box, whatever its boundary.
    [[nodiscard]] TRIGON_HOST_DEVICE Bounds limits(std::int64_t row) const
    {
        const Vec3d first = columns.vector(row);
        if (sized) {
            return {first, columns.vector(row, columns.dimensions)};
        }
        const Vec3d reach{size, size, size};
        return {first - reach, first + reach};
    }

    [[nodiscard]] TRIGON_HOST_DEVICE double radius(std::int64_t row) const
    {
        return sized ? columns.values[columns.dimensions][row] : size;
    }

    template <typename Region>
    [[nodiscard]] TRIGON_HOST_DEVICE Region region(std::int64_t row) const
    {
        const auto below = [](double value) { return std::nextafter(value, -Bounds::endless); };
        if constexpr (std::is_same_v<Region, BallRegion>) {
            const double squared = exact::square(radius(row));
            return {columns.vector(row), boundary == Boundary::Closed ? squared : below(squared),
                    space};
        } else {
            Bounds box = limits(row);
            for (int axis = 0; axis < 3 && boundary != Boundary::Closed; ++axis) {
                box.high[axis] = below(box.high[axis]);
                box.low[axis] = boundary == Boundary::Open ? -below(-box.low[axis]) : box.low[axis];
            }
            if (columns.dimensions == 2) {
                box.low.z = box.high.z = 0;
            }
            return {box, space};
        }
    }

    /// The query's cell on a Z-order curve through `world`, in `levels` bits for each axis. Queries
    /// run in this order, so that successive ones visit the same nodes.
    [[nodiscard]] TRIGON_HOST_DEVICE unsigned cell(std::int64_t row, const Bounds& world,
                                                   int levels) const
    {
        const Vec3d centre =
            sized && shape == Shape::Box ? limits(row).centre() : columns.vector(row);
        const auto step = [&](int axis) {
            const double share = (centre[axis] - world.low[axis]) / world.extent()[axis];
            return share > 0 ? static_cast<unsigned>(std::min(share, 0.99999) * (1U << levels)) : 0;
        };
        const Vec3<unsigned> steps{step(0), step(1), step(2)};
        unsigned key = 0;
        for (int level = 0; level < levels; ++level) {
            const auto bit = [&](int axis) { return (steps[axis] >> level & 1U) << axis; };
            key |= (bit(0) | bit(1) | bit(2)) << (level * columns.dimensions);
        }
        return key;
    }
};

} // namespace trigon::search
