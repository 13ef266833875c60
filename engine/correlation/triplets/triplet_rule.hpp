#pragma once

#include "binning/edges.hpp"
#include "spatial/space.hpp"

#include <cmath>
#include <cstdint>

namespace trigon::correlation {

/// How the direct count meets each histogram entry once: from a *pivot*, through an *outer*
/// neighbour whose distance gives the first axis, and an *inner* one. With neighbours sorted by
/// distance the second axis changes slowly, and the third costs a dot product and a table look-up.
enum class Scheme : std::uint8_t {
    Sqt,   ///< every vertex is a pivot; the outer neighbour is the nearer
    Ruv,   ///< the pivot faces the longest side; the outer neighbour is the farther
    Sides, ///< the pivot faces the longest side; the outer neighbour is the nearer
    /// `sides` on three equal axes. The pivot has the lowest x, which leaves a quarter of the pairs
    /// of neighbours to try, and the three bins are put in order afterwards.
    Unsorted,
};

/// A point, with a number that no other point of the pass has, to break ties.
struct Corner {
    Vec3d position;
    std::int64_t id = 0;

    TRIGON_HOST_DEVICE static std::int64_t idOf(int group, std::int64_t index)
    {
        return index * 4 + group;
    }
};

/// A point as seen from a pivot. Lengths are in units of `TripletRule::radius`.
struct alignas(16) Neighbour {
    Vec3f vector;      ///< of length 1; for `Unsorted`, the whole way
    float size = 0;    ///< the distance; for `Unsorted`, its square
    int outerCell = 0; ///< its part of a cell's number as an outer neighbour; -1 if it is none
    int innerCell = 0; ///< the same as an inner one, where the distance alone gives the second axis
    int index = 0;     ///< in its group
    int region = 0;    ///< only on the CPU
};

/// The float64 recipe for a triangle, which every path obeys, and the layout of the kernels'
/// cells: [first bin][term][second slot][third slot].
struct TripletRule {
    Scheme scheme = Scheme::Sqt;
    Space space;
    EdgeView first;
    EdgeView second;
    EdgeView third; ///< for `Sqt`, minus the cosines of the angles
    int terms = 1;
    /// Neighbours that matter lie between these distances, with a little to spare.
    double nearest = 0;
    double radius = 0;
    /// Below this `Neighbour::size` the recipe's own rounding shows, so only it can tell the bin.
    float tiny = 0;

    [[nodiscard]] TRIGON_HOST_DEVICE int termCells() const
    {
        return second.slotCount() * third.slotCount();
    }
    [[nodiscard]] TRIGON_HOST_DEVICE int planeCells() const
    {
        return first.bins * terms * termCells();
    }

    /// Whether the node may hold neighbours of `pivot`.
    [[nodiscard]] TRIGON_HOST_DEVICE bool reaches(Vec3d pivot, const Bounds& node) const
    {
        const Vec3d gap = space.gap({pivot, pivot}, node);
        if (dot(gap, gap) > radius * radius) {
            return false;
        }
        const Bounds ahead{pivot, pivot + Vec3d{radius, 0, 0}};
        return scheme != Scheme::Unsorted || space.gap(ahead, node).x <= 1e-9 * radius;
    }

    /// Whether the point `id`, a `step` from the pivot, belongs on its list.
    [[nodiscard]] TRIGON_HOST_DEVICE bool admits(Vec3d step, std::int64_t pivotId,
                                                 std::int64_t id) const
    {
        const double squared = exact::dot(step, step);
        return squared > 0 && squared >= nearest * nearest && squared <= radius * radius &&
               (scheme != Scheme::Unsorted || step.x > 0 || (step.x == 0 && id > pivotId));
    }

    /// The two `Slots` answer `slotOf` as `first` and `second` do.
    template <typename Slots>
    [[nodiscard]] TRIGON_HOST_DEVICE Neighbour neighbourAt(Vec3d step, int index,
                                                           const Slots& firstSlots,
                                                           const Slots& secondSlots) const
    {
        const double r = std::sqrt(exact::dot(step, step));
        const double size = r / radius;
        const Vec3d vector = (1 / (scheme == Scheme::Unsorted ? radius : r)) * step;
        const int slot = firstSlots.slotOf(r);
        const bool bySides = scheme == Scheme::Sides || scheme == Scheme::Unsorted;
        return {{static_cast<float>(vector.x), static_cast<float>(vector.y),
                 static_cast<float>(vector.z)},
                static_cast<float>(scheme == Scheme::Unsorted ? size * size : size),
                first.isBin(slot) ? (slot - 1) * terms * termCells() : -1,
                bySides ? secondSlots.slotOf(r) * third.slotCount() : 0,
                index};
    }

    /// The cell, in term 0, of this meeting of a triangle; -1 if it is not to be counted here.
    [[nodiscard]] TRIGON_HOST_DEVICE int exactCell(const Corner& pivot, const Corner& outer,
                                                   const Corner& inner) const
    {
        const Vec3d toOuter = space.separation(pivot.position, outer.position);
        const Vec3d toInner = space.separation(pivot.position, inner.position);
        const Vec3d across = space.separation(outer.position, inner.position);
        const Side a{std::sqrt(exact::dot(toOuter, toOuter)), inner.id};
        const Side b{std::sqrt(exact::dot(toInner, toInner)), outer.id};
        const Side c{std::sqrt(exact::dot(across, across)), pivot.id};
        if (a.length == 0 || b.length == 0 || c.length == 0 || winds(toOuter + across - toInner)) {
            return -1;
        }
        switch (scheme) {
        case Scheme::Sqt: {
            const double cosine =
                (exact::square(a.length) + exact::square(b.length) - exact::square(c.length)) /
                exact::times(2 * a.length, b.length);
            return a < b ? cellOf(a.length, b.length / a.length,
                                  -std::max(-1.0, std::min(cosine, 1.0)))
                         : -1;
        }
        case Scheme::Ruv:
            return b < a && a < c ? cellOf(a.length, b.length / a.length,
                                           std::min((c.length - a.length) / b.length, 1.0))
                                  : -1;
        case Scheme::Sides:
            return a < b && b < c ? cellOf(a.length, b.length, c.length) : -1;
        case Scheme::Unsorted:
            break;
        }
        return cellOf(a.length, b.length, c.length);
    }

private:
    struct Side {
        double length;
        std::int64_t oppositeId;

        TRIGON_HOST_DEVICE bool operator<(const Side& other) const
        {
            return length < other.length ||
                   (length == other.length && oppositeId < other.oppositeId);
        }
    };

    /// `sum` is that of a triangle's sides: about 0, or else a period on some axis.
    [[nodiscard]] TRIGON_HOST_DEVICE bool winds(Vec3d sum) const
    {
        const Vec3d shift = space.imageShift({}, sum);
        return dot(shift, shift) > 0;
    }

    [[nodiscard]] TRIGON_HOST_DEVICE int cellOf(double x, double y, double z) const
    {
        const int i = first.slotOf(x);
        const int j = second.slotOf(y);
        const int k = third.slotOf(z);
        return first.isBin(i) && second.isBin(j) && third.isBin(k)
                   ? (i - 1) * terms * termCells() + j * third.slotCount() + k
                   : -1;
    }
};

/// For `Sides`: where |near/far - 2 cos| is below this, the longest side may be either of two.
constexpr float longestSideDoubt = 2e-6F;

} // namespace trigon::correlation
