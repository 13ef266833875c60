#pragma once

#include "nbody/background.hpp"
#include "nbody/linear_power.hpp"
#include "nbody/particles.hpp"

namespace trigon::nbody {

/// The box of a generated start.
Box latticeBox(const InitialKeys& keys, const Background& background);

/// A lattice, displaced by a seeded random field in first- or second-order Lagrangian perturbation
/// theory (Scoccimarro 1998). Row (iN + j)N + l starts from the point (i, j, l) L/N. Each rank
/// gets the particles of its slab of the lattice.
Particles generateParticles(const InitialKeys& keys, const Cosmology& cosmology,
                            const LinearPower& power, const Background& background, Team& team);

} // namespace trigon::nbody
