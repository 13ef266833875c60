#pragma once

#include "correlation/estimators/estimators.hpp"
#include "correlation/job.hpp"

namespace trigon::correlation {

/// xi, and as the job calls for them analytic_rr, wp and xi_ell. Nothing without box or randoms.
Frame twoPointEstimators(const PairsJob& job, const NormalisedTerms& terms);

} // namespace trigon::correlation
