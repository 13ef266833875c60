#pragma once

#include "correlation/counting/census.hpp"

namespace trigon::correlation {

Census pairCensus(const PairsJob& job, Device device);

/// Adds the edges and, unless the job is a part, the estimators to the sums of a job.
void completePairs(const PairsJob& job, Frame& sums, bool finished);

} // namespace trigon::correlation
