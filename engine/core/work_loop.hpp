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
    /// Saves the state after the first `done` items, whenever `checkpointDue`. Optional.
    std::function<void(std::int64_t done)> checkpoint;
    std::function<bool()> checkpointDue;

    // With one of these pairs, or both, the items are dealt among the ranks. Without, every rank
    // processes all items.

    /// Returns this rank's accumulators and sets them to zero.
    std::function<Frame()> takeSums;
    /// Adds another rank's accumulators to this one's.
    std::function<void(const Frame&)> addSums;
    /// Returns what items [first, last), a batch that this rank processed, have yielded.
    std::function<Frame(std::int64_t first, std::int64_t last)> takeOutputs;
    /// Gives that to the leader. Batches come in any order.
    std::function<void(std::int64_t first, std::int64_t last, const Frame&)> putOutputs;
};

/// Processes all items in batches of about 50 ms. Between batches it reports progress, offers a
/// frame and polls for cancellation.
///
/// Dealt work is a call of all ranks, which must number the items alike. Each draws a batch when
/// it is free. In `snapshot` and `checkpoint`, which only the leader calls, and at the end, the
/// leader holds exactly the first `done` items, as a process on its own would.
void runWork(const Work& work, Context& context);

} // namespace trigon
