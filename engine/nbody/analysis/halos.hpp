#pragma once

#include "nbody/jobs.hpp"
#include "nbody/particles.hpp"

namespace trigon::nbody {

/// The datasets of `halos/`, and its attribute `box`. `ordered` must be `particles` in ID order.
Frame findHalos(const HaloKeys& keys, const Particles& particles, const OrderedParticles& ordered,
                const Box& box, Executor& executor);

} // namespace trigon::nbody
