#pragma once

#include "nbody/compute/mesh_steps.hpp"

#include <numbers>

namespace trigon::nbody {

/// The modes that have one n², counting n and -n.
struct Shell {
    double squares = 0; ///< Σ |δ|²
    std::int64_t modes = 0;
};

/// A mode within a plane of a slab, by its wave numbers.
struct PlaneMode {
    std::int16_t row = 0;
    std::int16_t z = 0;
};

namespace step {

/// Averages a mesh with one of particles that were moved by half a cell.
struct Interlace {
    MeshView mesh;
    MeshView shifted;

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        const Vec3<int> n = mesh.waveNumbers(index);
        const float angle =
            std::numbers::pi_v<float> * static_cast<float>(n.x + n.y + n.z) / mesh.side;
        const Complex turn{std::cos(angle), std::sin(angle)};
        const Complex a = mesh.modes()[index];
        const Complex b = shifted.modes()[index];
        mesh.modes()[index] = {(a.re + b.re * turn.re - b.im * turn.im) / 2,
                               (a.im + b.re * turn.im + b.im * turn.re) / 2};
    }
};

/// Each shell fetches its own modes, so there are no atomics and the order is fixed.
struct SumShell {
    MeshView mesh;
    const float* deconvolution;
    const PlaneMode* inPlane;    ///< sorted by row² + z²
    const std::uint32_t* starts; ///< for each row² + z² up to the largest shell, and one more
    Shell* shells;

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        Shell sum;
        for (int plane = 0; plane < mesh.planes; ++plane) {
            const int n = magnitude(mesh.folded(mesh.firstPlane + plane));
            const int rest = static_cast<int>(index) - n * n;
            if (n > mesh.highestMode() || rest < 0) {
                continue;
            }
            for (auto i = starts[rest]; i < starts[rest + 1]; ++i) {
                const PlaneMode at = inPlane[i];
                const Complex mode =
                    mesh.modes()[mesh.indexOf({plane, wrapped(at.row, mesh.side), 0}) / 2 + at.z];
                const double factor =
                    deconvolution[n] * deconvolution[magnitude(at.row)] * deconvolution[at.z];
                const double re = factor * mode.re;
                const double im = factor * mode.im;
                const int copies = at.z == 0 ? 1 : 2;
                sum.squares += copies * (re * re + im * im);
                sum.modes += copies;
            }
        }
        shells[index] = sum;
    }
};

} // namespace step
} // namespace trigon::nbody
