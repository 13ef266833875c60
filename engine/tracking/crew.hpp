#pragma once

#include "core/context.hpp"
#include "tracking/job.hpp"
#include "tracking/truth.hpp"

namespace trigon::tracking {

/// All that a worker says of one event.
struct Report {
    Seeds seeds;
    Score score; ///< zeros without truth
    double seconds = 0;
    int rank = 0;
    int worker = 0;
    std::size_t arenaBytes = 0;
};

/// The workers of one process. A thread takes one event at a time. A CUDA stream takes a packet of
/// them, since one is too little to pay for its launches, and its thread matches them with the
/// truth. Threads without a stream find the reconstructable particles ahead of the others.
class Crew {
public:
    Crew(const SeedingJob& job, const Context& context);

    [[nodiscard]] int size() const { return static_cast<int>(seeders_.size()); }
    /// How many events of this size keep all workers busy for some milliseconds.
    [[nodiscard]] std::int64_t helping(double hitsPerEvent) const;
    /// Calls `take` with each event's place in `events`, from the workers' threads.
    void seed(std::span<const Event> events,
              const std::function<void(std::size_t index, Report report)>& take);

private:
    /// Where each packet starts, and then the end.
    [[nodiscard]] std::vector<std::size_t> cutPackets(std::span<const Event> events) const;

    SeedingTask task_;
    double truthPtMin_;
    int rank_;
    bool onGpu_;
    std::vector<std::unique_ptr<Seeder>> seeders_;
};

} // namespace trigon::tracking
