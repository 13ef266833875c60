#pragma once

#include "nbody/keys.hpp"
#include "nbody/particles.hpp"

#include <string>

namespace trigon::nbody {

/// A job's `[gravity]` with every choice made. Lengths are in Mpc/h.
struct ForceSplit {
    /// Refuses a pair force that would reach beyond half the box.
    ForceSplit(const GravityKeys& keys, const Box& box, Device device);

    /// Beyond this, pairs add nothing to the mesh.
    [[nodiscard]] double reach() const;
    [[nodiscard]] std::string summary() const;

    double softening;
    int mesh;
    double cutoff;
    /// ik and the cubic spline, in place of four-point differences and triangular-shaped clouds.
    bool spectralGradient;
    double openingAngle;
    int groupSize;
};

} // namespace trigon::nbody
