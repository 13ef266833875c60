#pragma once

#include "correlation/counting/sample.hpp"

namespace trigon::correlation {

/// The answer to `questions::catalog`.
Frame viewCatalogs(const Sample& sample, const Value& arguments);

/// Warns if the redshifts of data and randoms are distributed differently.
void checkSelection(const Sample& sample, Sink& sink);

} // namespace trigon::correlation
