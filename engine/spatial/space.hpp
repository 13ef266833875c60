#pragma once

#include "core/bounds.hpp"

namespace trigon {

/// Open space, or a periodic box whose points are wrapped into [0, period).
struct Space {
    Vec3d period; ///< all zero if open

    [[nodiscard]] TRIGON_HOST_DEVICE bool periodic() const { return period.x > 0; }

    /// What to add to `to - from` to reach the nearest image: 0 or a period on each axis.
    [[nodiscard]] TRIGON_HOST_DEVICE Vec3d imageShift(Vec3d from, Vec3d to) const
    {
        const auto shift = [](double step, double side) {
            return step > side / 2 ? -side : (step < -side / 2 ? side : 0.0);
        };
        const Vec3d step = to - from;
        return {shift(step.x, period.x), shift(step.y, period.y), shift(step.z, period.z)};
    }

    /// The vector to the nearest image of `to`, with the same bits on every device.
    [[nodiscard]] TRIGON_HOST_DEVICE Vec3d separation(Vec3d from, Vec3d to) const
    {
        return (to - from) + imageShift(from, to);
    }

    /// The squared length of `separation`, to the bit, and without a branch.
    [[nodiscard]] TRIGON_HOST_DEVICE double squaredDistance(Vec3d from, Vec3d to) const
    {
        const auto nearest = [](double step, double side) {
            return std::min(std::abs(step), std::abs(side - std::abs(step)));
        };
        const Vec3d step = to - from;
        const Vec3d way{nearest(step.x, period.x), nearest(step.y, period.y),
                        nearest(step.z, period.z)};
        return exact::dot(way, way);
    }

    /// 27 in a box, else 1. The first has no shift.
    [[nodiscard]] TRIGON_HOST_DEVICE int images() const { return periodic() ? 27 : 1; }
    [[nodiscard]] TRIGON_HOST_DEVICE Vec3d shiftOfImage(int image) const
    {
        const auto step = [](int digit) { return digit % 3 == 2 ? -1.0 : digit % 3; };
        return {step(image) * period.x, step(image / 3) * period.y, step(image / 9) * period.z};
    }

    /// As `gapBetween`, to the nearest image.
    [[nodiscard]] TRIGON_HOST_DEVICE Vec3d gap(const Bounds& a, const Bounds& b) const
    {
        const Vec3d direct = gapBetween(a, b);
        if (!periodic()) {
            return direct;
        }
        const Vec3d around = period - spanAcross(a, b);
        return {std::min(direct.x, around.x), std::min(direct.y, around.y),
                std::min(direct.z, around.z)};
    }

    /// No less than the nearest-image distance of any two points, on each axis.
    [[nodiscard]] TRIGON_HOST_DEVICE Vec3d span(const Bounds& a, const Bounds& b) const
    {
        Vec3d widest = spanAcross(a, b);
        if (periodic()) {
            const Vec3d around = period - gapBetween(a, b);
            for (int axis = 0; axis < 3; ++axis) {
                widest[axis] = std::min({widest[axis], around[axis], period[axis] / 2});
            }
        }
        return widest;
    }
};

} // namespace trigon
