#pragma once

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

TRIGON_HOST_DEVICE inline int magnitude(int n)
{
    return n < 0 ? -n : n;
}

TRIGON_HOST_DEVICE inline bool withinBand(Vec3<int> n, int highest)
{
    return magnitude(n.x) <= highest && magnitude(n.y) <= highest && magnitude(n.z) <= highest;
}

constexpr int noAxis = -1;

namespace step {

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
