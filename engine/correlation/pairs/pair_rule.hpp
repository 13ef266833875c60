#pragma once

#include "binning/edges.hpp"
#include "spatial/space.hpp"

#include <cmath>
#include <cstdint>

namespace trigon::correlation {

enum class PairForm : std::uint8_t {
    Distance,   ///< r²; also the squared chord of an angle
    WithCosine, ///< r², mu
    Projected,  ///< rp², pi
};

/// The float64 recipe for a pair, which every path obeys.
struct PairRule {
    struct Coordinates {
        double first = 0;
        double second = 0;
    };

    PairForm form = PairForm::Distance;
    bool midpoint = false; ///< else the line of sight is z
    EdgeView first;
    EdgeView second; ///< unused for `Distance`
    /// All pairs that count lie within this sphere, or cylinder along z, with a little to spare.
    double radius = 0;
    double halfHeight = 0;

    [[nodiscard]] TRIGON_HOST_DEVICE bool cylinder() const
    {
        return form == PairForm::Projected && !midpoint;
    }

    /// Whether points that are at least `gap` apart on each axis can be a pair.
    [[nodiscard]] TRIGON_HOST_DEVICE bool spans(Vec3d gap) const
    {
        const double height = cylinder() ? 0 : gap.z;
        return gap.x * gap.x + gap.y * gap.y + height * height <= radius * radius &&
               gap.z <= halfHeight;
    }

    /// `step` leads from `a` to an image of `b`.
    [[nodiscard]] TRIGON_HOST_DEVICE Coordinates coordinates(Vec3d a, Vec3d b, Vec3d step) const
    {
        if (cylinder()) {
            return {exact::square(step.x) + exact::square(step.y), std::abs(step.z)};
        }
        const double squared = exact::dot(step, step);
        if (form == PairForm::Distance) {
            return {squared, 0};
        }
        const double r = std::sqrt(squared);
        double along = std::abs(step.z);
        if (midpoint) {
            const double sight = std::sqrt(exact::dot(a + b, a + b));
            along = sight > 0 ? std::abs(exact::dot(step, a + b)) / sight : 0;
        }
        if (form == PairForm::WithCosine) {
            return {squared, r > 0 ? std::min(along / r, 1.0) : 0};
        }
        return {std::max(exact::square(r) - exact::square(along), 0.0), along};
    }

    /// Kernels count into cells [term][first slot][second slot].
    [[nodiscard]] TRIGON_HOST_DEVICE int rowCells() const
    {
        return form == PairForm::Distance ? 1 : second.slotCount();
    }
    [[nodiscard]] TRIGON_HOST_DEVICE int termCells() const
    {
        return first.slotCount() * rowCells();
    }
    /// Within a term; -1 outside the axes.
    [[nodiscard]] TRIGON_HOST_DEVICE int cellOf(int firstSlot, int secondSlot) const
    {
        if (form == PairForm::Distance) {
            return first.isBin(firstSlot) ? firstSlot : -1;
        }
        return first.isBin(firstSlot) && second.isBin(secondSlot)
                   ? firstSlot * second.slotCount() + secondSlot
                   : -1;
    }
};

} // namespace trigon::correlation
