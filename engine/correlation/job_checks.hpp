#pragma once

#include "correlation/job.hpp"

/// The refusals that concern several keys of a job at once.
namespace trigon::correlation {

void checkPairs(const PairsJob& job);
void checkTriplets(const TripletsJob& job);
void checkMultipoles(const MultipolesJob& job);

} // namespace trigon::correlation
