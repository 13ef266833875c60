#pragma once

#include "nbody/compute/body.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

/// Where particles meet a mesh: the nodes round them, and their weights.
namespace trigon::nbody {

/// One axis of a `PatchLayout`.
struct PatchAxis {
    int side;
    int origin; ///< the lowest node, not wrapped
    std::size_t stride;
};

/// Where the nodes round this rank's particles lie in an array. For a process on its own, that is
/// the whole mesh.
struct PatchLayout {
    int side = 0;
    Vec3<int> origin;
    std::size_t planeStride = 0;
    std::size_t rowStride = 0;

    [[nodiscard]] TRIGON_HOST_DEVICE PatchAxis x() const { return {side, origin.x, planeStride}; }
    [[nodiscard]] TRIGON_HOST_DEVICE PatchAxis y() const { return {side, origin.y, rowStride}; }
    [[nodiscard]] TRIGON_HOST_DEVICE PatchAxis z() const { return {side, origin.z, 1}; }
};

template <typename T>
struct PatchView {
    T* values;
    PatchLayout layout;
};

/// The weights with which a B-spline of this order spreads a point over the nodes of one axis.
template <int Order>
struct Spline {
    int first = 0; ///< the lowest node, not yet wrapped
    float weights[Order] = {};

    /// `shift` moves the point, in 2⁻³² of a cell.
    TRIGON_HOST_DEVICE Spline(std::uint32_t ticks, int side, std::uint32_t shift = 0)
    {
        constexpr std::uint64_t toNearest = Order % 2 == 1 ? 0x80000000U : 0;
        const std::uint64_t cells = std::uint64_t{ticks} * side + shift + toNearest;
        first = static_cast<int>(cells >> 32U) - (Order - 1) / 2;
        const float t = static_cast<float>(static_cast<std::uint32_t>(cells)) * 0x1p-32F;
        const float s = 1 - t;
        if constexpr (Order == 1) {
            weights[0] = 1;
        } else if constexpr (Order == 2) {
            weights[0] = s;
            weights[1] = t;
        } else if constexpr (Order == 3) {
            weights[0] = s * s / 2;
            weights[1] = 0.5F + s * t;
            weights[2] = t * t / 2;
        } else {
            constexpr float sixth = 1.0F / 6;
            weights[0] = s * s * s * sixth;
            weights[1] = (4 - t * t * (6 - 3 * t)) * sixth;
            weights[2] = (4 - s * s * (6 - 3 * s)) * sixth;
            weights[3] = t * t * t * sixth;
        }
    }
};

/// `Count` neighbouring nodes along one axis, as offsets into a mesh.
template <int Count>
struct Nodes {
    std::size_t offsets[Count] = {};

    TRIGON_HOST_DEVICE Nodes(int first, PatchAxis axis)
    {
        int node = wrapped(first - axis.origin, axis.side);
        for (std::size_t& offset : offsets) {
            offset = node * axis.stride;
            node = node + 1 == axis.side ? 0 : node + 1;
        }
    }
};

/// Those of all three axes.
template <int Order>
struct Splines {
    Spline<Order> x;
    Spline<Order> y;
    Spline<Order> z;

    TRIGON_HOST_DEVICE Splines(Point point, int side, std::uint32_t shift = 0)
        : x(point.x, side, shift), y(point.y, side, shift), z(point.z, side, shift)
    {
    }

    /// The lowest node.
    [[nodiscard]] TRIGON_HOST_DEVICE Vec3<int> corner() const
    {
        return {x.first, y.first, z.first};
    }
};

/// The B-spline average at `point`.
template <int Order, typename T>
TRIGON_HOST_DEVICE float interpolate(PatchView<const T> patch, Point point)
{
    // A signed integer is converted in one instruction.
    using Signed = std::conditional_t<std::is_integral_v<T>, std::int64_t, T>;
    const Splines<Order> splines(point, patch.layout.side);
    const Nodes<Order> xs(splines.x.first, patch.layout.x());
    const Nodes<Order> ys(splines.y.first, patch.layout.y());
    const Nodes<Order> zs(splines.z.first, patch.layout.z());
    float sum = 0;
    for (int i = 0; i < Order; ++i) {
        for (int j = 0; j < Order; ++j) {
            const T* const row = patch.values + xs.offsets[i] + ys.offsets[j];
            float inRow = 0;
            for (int k = 0; k < Order; ++k) {
                inRow += splines.z.weights[k] *
                         static_cast<float>(static_cast<Signed>(row[zs.offsets[k]]));
            }
            sum += splines.x.weights[i] * splines.y.weights[j] * inRow;
        }
    }
    return sum;
}

} // namespace trigon::nbody
