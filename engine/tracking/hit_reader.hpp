#pragma once

#include "core/sink.hpp"
#include "tracking/event.hpp"
#include "tracking/job.hpp"

namespace trigon::tracking {

/// The job's `data`, with its `truth` joined on. Hits keep the numbers of their rows, whatever
/// cuts and subsamples leave out.
HitTable readHits(const SeedingJob& job, Sink& sink);

} // namespace trigon::tracking
