#pragma once

#include "spatial/space.hpp"

/// Boxes and balls to search for points. Both include their surface; to leave it out, move it in by
/// one float64 step. `holds` is the recipe. Rounding never reverses an order, so `touches` is true
/// of any bounds with a point that the region holds, and `covers` only if it holds them all.
namespace trigon {

/// `value` moved by whole periods into [0, side).
inline double wrappedInto(double side, double value)
{
    const double remainder = std::fmod(value, side);
    const double wrapped = remainder < 0 ? remainder + side : remainder;
    return wrapped == side ? 0 : wrapped;
}

/// In a periodic space each axis is tested with the point's images one period down and up too.
struct BoxRegion {
    Bounds limits;
    Space space;

    [[nodiscard]] TRIGON_HOST_DEVICE bool holds(Vec3d point) const { return reaches(point, point); }
    [[nodiscard]] TRIGON_HOST_DEVICE bool touches(const Bounds& bounds) const
    {
        return reaches(bounds.high, bounds.low);
    }
    [[nodiscard]] TRIGON_HOST_DEVICE bool covers(const Bounds& bounds) const
    {
        return reaches(bounds.low, bounds.high);
    }

private:
    /// Whether `first` is not below the box and `second` not above it.
    [[nodiscard]] TRIGON_HOST_DEVICE bool reaches(Vec3d first, Vec3d second) const
    {
        const auto along = [&](int axis) {
            const auto passes = [&](double a, double b) {
                return a >= limits.low[axis] && b <= limits.high[axis];
            };
            const double period = space.period[axis];
            return passes(first[axis], second[axis]) ||
                   (space.periodic() && (passes(first[axis] - period, second[axis] - period) ||
                                         passes(first[axis] + period, second[axis] + period)));
        };
        return along(0) && along(1) && along(2);
    }
};

/// In a periodic space the centre is wrapped, and distances are those to the nearest image.
struct BallRegion {
    Vec3d centre;
    double squaredRadius = 0;
    Space space;

    [[nodiscard]] TRIGON_HOST_DEVICE bool holds(Vec3d point) const
    {
        return space.periodic() ? space.squaredDistance(centre, point) <= squaredRadius
                                : reaches(point - centre);
    }
    [[nodiscard]] TRIGON_HOST_DEVICE bool touches(const Bounds& bounds) const
    {
        return reaches(space.gap({centre, centre}, bounds));
    }
    [[nodiscard]] TRIGON_HOST_DEVICE bool covers(const Bounds& bounds) const
    {
        return reaches(space.span({centre, centre}, bounds));
    }

private:
    [[nodiscard]] TRIGON_HOST_DEVICE bool reaches(Vec3d way) const
    {
        return exact::dot(way, way) <= squaredRadius;
    }
};

} // namespace trigon
