#pragma once

#include "core/frame.hpp"
#include "tracking/event.hpp"
#include "tracking/job.hpp"

namespace trigon::test {

/// The integer datasets of a result, from loops over all pairs of hits and of doublets. The table
/// has every column but `numbers`.
Frame plainSeeding(const tracking::HitTable& hits, const tracking::SeedingJob& job);

} // namespace trigon::test
