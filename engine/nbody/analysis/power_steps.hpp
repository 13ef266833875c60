#pragma once

#include "nbody/compute/mesh_steps.hpp"

#include <numbers>

namespace trigon::nbody {

/// The modes that have one n², counting n and -n.
struct Shell {
    double squares = 0; ///< Σ |δ|²
    std::int64_t modes = 0;
};

struct Column {
    std::int16_t x = 0;
    std::int16_t y = 0;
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
    const Column* columns;             ///< sorted by x² + y²
    const std::uint32_t* columnStarts; ///< for each x² + y² up to the largest shell, and one more
    Shell* shells;

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        const auto shell = static_cast<int>(index);
        Shell sum;
        for (int z = 0; z <= mesh.highestMode() && z * z <= shell; ++z) {
            const int copies = z == 0 ? 1 : 2;
            for (auto i = columnStarts[shell - z * z]; i < columnStarts[shell - z * z + 1]; ++i) {
                const Column column = columns[i];
                const Complex mode = mesh.mode({column.x, column.y, z});
                const double factor = deconvolution[magnitude(column.x)] *
                                      deconvolution[magnitude(column.y)] * deconvolution[z];
                const double re = factor * mode.re;
                const double im = factor * mode.im;
                sum.squares += copies * (re * re + im * im);
                sum.modes += copies;
            }
        }
        shells[index] = sum;
    }
};

} // namespace step
} // namespace trigon::nbody
