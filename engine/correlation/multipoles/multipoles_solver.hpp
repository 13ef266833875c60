#pragma once

#include "core/frame.hpp"
#include "correlation/job.hpp"

namespace trigon::correlation {

/// Adds the edges and, unless the job is a part or has no randoms, zeta_ell to the sums of a job.
void completeMultipoles(const MultipolesJob& job, Frame& sums);

} // namespace trigon::correlation
