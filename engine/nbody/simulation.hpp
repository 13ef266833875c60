#pragma once

#include "core/context.hpp"
#include "nbody/jobs.hpp"

namespace trigon::nbody {

/// Evolves the job's universe from its start or its checkpoint, and writes the result. If it is
/// cancelled, it first saves a checkpoint of the last long step that it finished.
void simulate(const SimulationJob& job, Context& context);

} // namespace trigon::nbody
