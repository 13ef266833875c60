#pragma once

#include "core/vec3.hpp"

#include <cmath>
#include <cstdint>

namespace trigon::nbody {

/// A place in the periodic box, in ticks of 2⁻³² of its side. Wrapping is integer overflow, the
/// nearest image is a signed difference, and precision is the same everywhere.
using Point = Vec3<std::uint32_t>;

constexpr double ticksPerBox = 0x1p32;

/// A particle's place in ascending ID order, among those of all ranks.
using Row = std::uint64_t;

/// A particle, or a tree node's centre of mass, as gravity sees it.
struct alignas(16) Body {
    Point position;
    float mass = 0; ///< in units of the mean particle mass
};

/// The nearest image of `to` as seen from `from`, in ticks.
template <typename Real>
TRIGON_HOST_DEVICE Vec3<Real> separation(Point from, Point to)
{
    return {static_cast<Real>(static_cast<std::int32_t>(to.x - from.x)),
            static_cast<Real>(static_cast<std::int32_t>(to.y - from.y)),
            static_cast<Real>(static_cast<std::int32_t>(to.z - from.z))};
}

/// Rounds and wraps.
TRIGON_HOST_DEVICE inline std::uint32_t wholeTicks(double ticks)
{
    return static_cast<std::uint32_t>(::llrint(ticks));
}

TRIGON_HOST_DEVICE inline std::uint32_t wholeTicks(float ticks)
{
    return static_cast<std::uint32_t>(::llrintf(ticks));
}

template <typename Real>
TRIGON_HOST_DEVICE Point moved(Point point, Vec3<Real> ticks)
{
    return point + Point{wholeTicks(ticks.x), wholeTicks(ticks.y), wholeTicks(ticks.z)};
}

template <typename To, typename From>
TRIGON_HOST_DEVICE Vec3<To> converted(Vec3<From> v)
{
    return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}

/// The cell that holds `point`, in a grid with `cells` to a side.
TRIGON_HOST_DEVICE inline Vec3<int> cellOf(Point point, int cells)
{
    const auto along = [cells](std::uint64_t ticks) {
        return static_cast<int>((ticks * static_cast<std::uint64_t>(cells)) >> 32U);
    };
    return {along(point.x), along(point.y), along(point.z)};
}

/// For an index that is less than one period out of range.
TRIGON_HOST_DEVICE inline int wrapped(int index, int period)
{
    return index < 0 ? index + period : (index >= period ? index - period : index);
}

/// The place of entry `index` in a cube that is stored in C order.
TRIGON_HOST_DEVICE inline Vec3<int> siteOf(std::uint32_t index, int side)
{
    const auto n = static_cast<std::uint32_t>(side);
    return converted<int>(Vec3<std::uint32_t>{index / n / n, index / n % n, index % n});
}

/// Where the particle with this row in ID order starts, on a lattice with `side` to a side.
TRIGON_HOST_DEVICE inline Point latticePoint(Row row, int side)
{
    const auto n = static_cast<Row>(side);
    return moved(Point{}, (ticksPerBox / side) *
                              converted<double>(Vec3<Row>{row / n / n, row / n % n, row % n}));
}

} // namespace trigon::nbody
