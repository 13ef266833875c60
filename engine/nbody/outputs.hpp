#pragma once

#include "nbody/universe.hpp"

namespace trigon::nbody {

/// The datasets of `outputs/INDEX/`, for particles that are at that output's redshift. Writes its
/// snapshot too, if the job asks for one.
Frame makeOutput(const SimulationJob& job, std::size_t index, const Universe& universe,
                 Executor& executor, Context& context);

/// `outputs/redshift` and `linear/`.
Frame describeOutputs(const SimulationJob& job, const Universe& universe);

} // namespace trigon::nbody
