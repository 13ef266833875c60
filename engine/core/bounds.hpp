#pragma once

#include "core/vec3.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace trigon {

/// An axis-aligned box; at first an empty one.
struct Bounds {
    static constexpr double endless = std::numeric_limits<double>::infinity();

    Vec3d low{endless, endless, endless};
    Vec3d high{-endless, -endless, -endless};

    TRIGON_HOST_DEVICE void include(const Bounds& other)
    {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], other.low[axis]);
            high[axis] = std::max(high[axis], other.high[axis]);
        }
    }
    TRIGON_HOST_DEVICE void include(Vec3d point) { include(Bounds{point, point}); }

    [[nodiscard]] TRIGON_HOST_DEVICE Bounds shifted(Vec3d by) const
    {
        return {low + by, high + by};
    }
    [[nodiscard]] TRIGON_HOST_DEVICE Vec3d centre() const { return 0.5 * (low + high); }
    [[nodiscard]] TRIGON_HOST_DEVICE Vec3d extent() const { return high - low; }
    [[nodiscard]] double diagonal() const { return std::sqrt(dot(extent(), extent())); }
    [[nodiscard]] TRIGON_HOST_DEVICE int widestAxis() const
    {
        const Vec3d sides = extent();
        return sides.x >= sides.y && sides.x >= sides.z ? 0 : (sides.y >= sides.z ? 1 : 2);
    }
    /// The largest magnitude of a coordinate in the box.
    [[nodiscard]] double magnitude() const
    {
        return std::max({0.0, -low.x, -low.y, -low.z, high.x, high.y, high.z});
    }
};

/// On each axis, the least distance between a point of `a` and one of `b`.
TRIGON_HOST_DEVICE inline Vec3d gapBetween(const Bounds& a, const Bounds& b)
{
    const auto gap = [&](int axis) {
        const double apart = std::max(a.low[axis] - b.high[axis], b.low[axis] - a.high[axis]);
        return std::max(apart, 0.0);
    };
    return {gap(0), gap(1), gap(2)};
}

/// On each axis, the greatest such distance.
TRIGON_HOST_DEVICE inline Vec3d spanAcross(const Bounds& a, const Bounds& b)
{
    const auto span = [&](int axis) {
        return std::max(a.high[axis] - b.low[axis], b.high[axis] - a.low[axis]);
    };
    return {span(0), span(1), span(2)};
}

} // namespace trigon
