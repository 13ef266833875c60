#pragma once

#include "nbody/particles.hpp"

namespace trigon::nbody {

/// Sends the particles that lie outside this rank's domain to their owners, however far off, and
/// appends those that arrive. Only they leave the device.
void migrate(Particles& particles, Team& team);

} // namespace trigon::nbody
