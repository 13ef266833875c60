#pragma once

#include "core/solver.hpp"
#include "correlation/counting/pass_runner.hpp"

namespace trigon::correlation {

/// The cost of a series, from a trial of its first pass. `order` is 2 for pairs and 3 for
/// triangles: if even one item takes too long, a thinned sample is tried and scaled by that power.
Estimate estimateSeries(const Sample& sample, int order,
                        const std::function<PassSeries(const Sample&)>& plan, Context& context);

} // namespace trigon::correlation
