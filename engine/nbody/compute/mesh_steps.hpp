#pragma once

#include "nbody/compute/atomics.hpp"
#include "nbody/compute/body.hpp"

#include <cstddef>
#include <cstdint>

namespace trigon::nbody {

struct alignas(8) Complex {
    float re = 0;
    float im = 0;
};

/// A slab of a periodic cube of floats, by default all of it, laid out for Fourier transforms in
/// place: each row along z has room for side/2 + 1 complex modes.
struct MeshView {
    float* values = nullptr;
    int side = 0;
    int firstPlane = 0;
    int planes = side;
    bool transposed = false; ///< whether the planes of its modes are those of y rather than x

    [[nodiscard]] TRIGON_HOST_DEVICE int modesPerRow() const { return side / 2 + 1; }
    [[nodiscard]] TRIGON_HOST_DEVICE std::size_t rowStride() const { return 2 * modesPerRow(); }
    [[nodiscard]] TRIGON_HOST_DEVICE std::size_t planeStride() const { return side * rowStride(); }
    /// With the padding.
    [[nodiscard]] TRIGON_HOST_DEVICE std::size_t floats() const { return planes * planeStride(); }
    [[nodiscard]] TRIGON_HOST_DEVICE std::size_t modeCount() const { return floats() / 2; }
    /// Modes are used if no component of their wave numbers exceeds this, which spares Nyquist's.
    [[nodiscard]] TRIGON_HOST_DEVICE int highestMode() const { return (side - 1) / 2; }

    /// `node.x` counts from the slab's first plane.
    [[nodiscard]] TRIGON_HOST_DEVICE std::size_t indexOf(Vec3<int> node) const
    {
        return node.x * planeStride() + node.y * rowStride() + node.z;
    }
    [[nodiscard]] TRIGON_HOST_DEVICE Complex* modes() const
    {
        return reinterpret_cast<Complex*>(values);
    }
    /// It must lie in the slab, and `n.z` must not be negative.
    [[nodiscard]] TRIGON_HOST_DEVICE Complex mode(Vec3<int> n) const
    {
        const int plane = wrapped(transposed ? n.y : n.x, side) - firstPlane;
        return modes()[indexOf({plane, wrapped(transposed ? n.x : n.y, side), 0}) / 2 + n.z];
    }
    /// The signed wave number at an index along x or y.
    [[nodiscard]] TRIGON_HOST_DEVICE int folded(int i) const { return 2 * i > side ? i - side : i; }
    /// Those of `modes()[index]`.
    [[nodiscard]] TRIGON_HOST_DEVICE Vec3<int> waveNumbers(std::size_t index) const
    {
        const auto row = static_cast<int>(index / modesPerRow());
        const int ofPlane = folded(firstPlane + row / side);
        const int ofRow = folded(row % side);
        return {transposed ? ofRow : ofPlane, transposed ? ofPlane : ofRow,
                static_cast<int>(index - static_cast<std::size_t>(row) * modesPerRow())};
    }
};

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

TRIGON_HOST_DEVICE inline int magnitude(int n)
{
    return n < 0 ? -n : n;
}

TRIGON_HOST_DEVICE inline bool withinBand(Vec3<int> n, int highest)
{
    return magnitude(n.x) <= highest && magnitude(n.y) <= highest && magnitude(n.z) <= highest;
}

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

/// The B-spline average at `point`.
template <int Order, typename T>
TRIGON_HOST_DEVICE float interpolate(PatchView<const T> patch, Point point)
{
    const PatchLayout layout = patch.layout;
    const Spline<Order> x(point.x, layout.side);
    const Spline<Order> y(point.y, layout.side);
    const Spline<Order> z(point.z, layout.side);
    const Nodes<Order> xs(x.first, layout.x());
    const Nodes<Order> ys(y.first, layout.y());
    const Nodes<Order> zs(z.first, layout.z());
    float sum = 0;
    for (int i = 0; i < Order; ++i) {
        for (int j = 0; j < Order; ++j) {
            const T* const row = patch.values + xs.offsets[i] + ys.offsets[j];
            float inRow = 0;
            for (int k = 0; k < Order; ++k) {
                inRow += z.weights[k] * static_cast<float>(row[zs.offsets[k]]);
            }
            sum += x.weights[i] * y.weights[j] * inRow;
        }
    }
    return sum;
}

/// Mass goes onto a mesh as whole grains, so that the sums do not depend on their order.
constexpr float grainsPerMeanMass = 0x1p32F;

constexpr int noAxis = -1;

namespace step {

template <int Order>
struct Deposit {
    const Body* bodies;
    std::uint64_t* grains;
    PatchLayout layout;
    std::uint32_t shift;
    bool shared; ///< whether other threads add to the same mesh

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        const Body body = bodies[index];
        const Spline<Order> x(body.position.x, layout.side, shift);
        const Spline<Order> y(body.position.y, layout.side, shift);
        const Spline<Order> z(body.position.z, layout.side, shift);
        const Nodes<Order> xs(x.first, layout.x());
        const Nodes<Order> ys(y.first, layout.y());
        const Nodes<Order> zs(z.first, layout.z());
        for (int i = 0; i < Order; ++i) {
            for (int j = 0; j < Order; ++j) {
                const float inRow = grainsPerMeanMass * body.mass * x.weights[i] * y.weights[j];
                std::uint64_t* const row = grains + xs.offsets[i] + ys.offsets[j];
                for (int k = 0; k < Order; ++k) {
                    add(row[zs.offsets[k]], static_cast<std::int64_t>(inRow * z.weights[k]));
                }
            }
        }
    }

    TRIGON_HOST_DEVICE void add(std::uint64_t& node, std::uint64_t share) const
    {
        if (shared) {
            addAtomically(node, share);
        } else {
            node += share;
        }
    }
};

/// The mass on each node, less the mean, as a share of all mass.
struct MassContrast {
    const std::uint64_t* grains;
    std::int64_t meanGrains;
    float sharePerGrain;
    float* values;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        values[i] =
            static_cast<float>(static_cast<std::int64_t>(grains[i]) - meanGrains) * sharePerGrain;
    }
};

/// Copies modes, times a factor, between meshes of any sizes or in place. The other modes become 0.
struct Filter {
    MeshView from;
    MeshView to;
    int highest;                           ///< the band that is kept
    const float* byShell = nullptr;        ///< a factor for each n², if any
    const float* byNumber = nullptr;       ///< a factor for each |n_i|, if any
    int derivatives[2] = {noAxis, noAxis}; ///< each axis gives a factor i n_axis

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        const Vec3<int> n = to.waveNumbers(index);
        if (!withinBand(n, highest)) {
            to.modes()[index] = {};
            return;
        }
        float factor = byShell == nullptr ? 1 : byShell[dot(n, n)];
        if (byNumber != nullptr) {
            factor *= byNumber[magnitude(n.x)] * byNumber[magnitude(n.y)] * byNumber[n.z];
        }
        Complex mode = from.mode(n);
        for (const int axis : derivatives) {
            if (axis != noAxis) {
                mode = {-mode.im, mode.re};
                factor *= static_cast<float>(n[axis]);
            }
        }
        to.modes()[index] = {factor * mode.re, factor * mode.im};
    }
};

} // namespace step
} // namespace trigon::nbody
