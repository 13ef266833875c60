#pragma once

#include "core/sink.hpp"
#include "correlation/counting/counter.hpp"
#include "correlation/multipoles/harmonics.hpp"

#include <memory>

namespace trigon::correlation::multipoles {

/// The centres of a pass: all its points, less those beyond a part's slab.
Scatter centresOf(const Pass& pass);

/// The tally's sums get the cells of `Rule`, whose edges must outlive the counter. The weights of
/// the randoms are scaled to the data's already.
std::unique_ptr<Counter> sumOnCpu(const Pass& pass, const Rule& rule, const Sink& sink);
std::unique_ptr<Counter> sumOnGpu(const Pass& pass, const Rule& rule);

} // namespace trigon::correlation::multipoles
