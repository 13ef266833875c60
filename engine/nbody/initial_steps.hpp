#pragma once

#include "core/random.hpp"
#include "nbody/compute/mesh_steps.hpp"

namespace trigon::nbody::step {

/// A mode depends on the seed and its wave numbers alone: not on the mesh, the device or the rank.
struct SeedMode {
    MeshView mesh;
    const float* amplitudes; ///< sqrt(P / L³) for each n²; negative to invert the phases
    std::uint64_t seed;
    bool fixedAmplitude;

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        const Vec3<int> n = mesh.waveNumbers(index);
        if (!withinBand(n, mesh.highestMode())) {
            mesh.modes()[index] = {};
            return;
        }
        const int lastNonZero = n.z != 0 ? n.z : (n.y != 0 ? n.y : n.x);
        const int sign = lastNonZero < 0 ? -1 : 1;
        const auto field = [sign](std::int64_t component) {
            return static_cast<std::uint64_t>(sign * component + 0x100000);
        };
        Random random(seed, field(n.x) << 42U | field(n.y) << 21U | field(n.z));
        const double rayleigh = std::sqrt(-std::log(random.uniform()));
        const double phase = sign * 6.283185307179586 * random.uniform();
        const double amplitude = amplitudes[dot(n, n)] * (fixedAmplitude ? 1 : rayleigh);
        mesh.modes()[index] = {static_cast<float>(amplitude * std::cos(phase)),
                               static_cast<float>(amplitude * std::sin(phase))};
    }
};

struct AddSquare {
    const float* values;
    float weight;
    float* sums;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        sums[i] += weight * values[i] * values[i];
    }
};

struct AddValue {
    const float* values;
    float* sums;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const { sums[i] += values[i]; }
};

struct PlaceOnLattice {
    int side;
    Row firstRow;
    Body* bodies;
    Row* rows;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        rows[i] = firstRow + i;
        bodies[i] = {latticePoint(firstRow + i, side), 1};
    }
};

/// Adds one component of a displacement field to the particles of its slab, in lattice order.
struct Displace {
    MeshView field;
    int axis;
    double ticksPerValue;
    float momentumPerValue;
    Body* bodies;
    Vec3f* momenta;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        const float value =
            field.values[field.indexOf(siteOf(static_cast<std::uint32_t>(i), field.side))];
        bodies[i].position[axis] += wholeTicks(ticksPerValue * value);
        momenta[i][axis] += momentumPerValue * value;
    }
};

} // namespace trigon::nbody::step
