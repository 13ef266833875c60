#pragma once

#include "nbody/gravity/gravity.hpp"

namespace trigon::nbody {

/// |error| / |Ewald| over a sample of the particles, for accelerations that are up to date. The
/// Ewald sum shares no force law with TreePM but the softening.
double sampleForceError(const Particles& particles, const Gravity& gravity, const Box& box,
                        Team& team);

} // namespace trigon::nbody
