#pragma once

#include "nbody/universe.hpp"
#include "parallel/row_stream.hpp"

namespace trigon::nbody {

/// The datasets of `outputs/INDEX/`, for particles that are at that output's redshift. Writes its
/// snapshot too, if the job asks for one.
parallel::SplitFrame makeOutput(const SimulationJob& job, std::size_t index,
                                const Universe& universe, Team& team, Context& context);

/// `outputs/redshift` and `linear/`.
Frame describeOutputs(const SimulationJob& job, const Universe& universe);

} // namespace trigon::nbody
