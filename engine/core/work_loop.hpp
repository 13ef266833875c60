#pragma once

#include "core/context.hpp"

#include <cstdint>
#include <functional>

namespace trigon {

/// A job as numbered items whose results add up.
struct Work {
    std::int64_t items = 0;
    /// Adds items [first, last) to the accumulators, and returns when that is done.
    std::function<void(std::int64_t first, std::int64_t last)> process;
    /// A picture of the first `done` items. Optional.
    std::function<Frame(std::int64_t done)> snapshot;
    /// Batches are multiples of this: enough items to occupy the device.
    std::int64_t granule = 1;
    /// Items that an earlier run has finished.
    std::int64_t alreadyDone = 0;
    /// The part of the phase's progress that this work makes up.
    double progressFrom = 0;
    double progressTo = 1;
};

/// Processes all items in batches of about 50 ms. Between batches it reports progress, offers a
/// frame and polls for cancellation.
void runWork(const Work& work, Context& context);

} // namespace trigon
