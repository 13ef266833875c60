#pragma once

#include "correlation/counting/sample.hpp"

namespace trigon::correlation {

/// The answer to `questions::catalog`.
Frame viewCatalogs(const Sample& sample, const Value& arguments);

/// The answer to `selectQuestion`, whose argument `catalog` is a key such as "data". It is about
/// the whole catalog, whatever the job's `within`.
Frame selectInCatalog(const Job& job, const Value& arguments, Context& context);

/// Warns if the randoms repeat the data, or if their redshifts are distributed differently.
void checkSample(const Sample& sample, Sink& sink);

} // namespace trigon::correlation
