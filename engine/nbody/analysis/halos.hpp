#pragma once

#include "nbody/particles.hpp"
#include "parallel/row_stream.hpp"

namespace trigon::nbody {

/// The datasets of `halos/`, and its attribute `box`. The particles must lie in this rank's domain.
parallel::SplitFrame findHalos(const HaloKeys& keys, const Particles& particles, const Box& box,
                               double scaleFactor, Team& team);

} // namespace trigon::nbody
