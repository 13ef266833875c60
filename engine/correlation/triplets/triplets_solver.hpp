#pragma once

#include "core/frame.hpp"
#include "correlation/job.hpp"

namespace trigon::correlation {

/// Adds the edges and, unless the job is a part, the estimators to the finished sums of a job.
void completeTriplets(const TripletsJob& job, Frame& sums);

} // namespace trigon::correlation
