#pragma once

#include "correlation/counting/sample.hpp"

namespace trigon::correlation {

/// The answer to `questions::catalog`.
Frame viewCatalogs(const Sample& sample, const Value& arguments);

/// Warns if the randoms repeat the data, or if their redshifts are distributed differently.
void checkSample(const Sample& sample, Sink& sink);

} // namespace trigon::correlation
