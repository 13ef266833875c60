#pragma once

#include "core/context.hpp"
#include "tracking/event.hpp"
#include "tracking/job.hpp"

namespace trigon::tracking {

/// A job's events, from its files or from the generator. Making them counts as reading input, so
/// it is no part of `compute_seconds`.
class EventSource {
public:
    EventSource(const SeedingJob& job, const LayerGraph& graph, Context& context);

    [[nodiscard]] std::int64_t size() const;
    [[nodiscard]] std::int64_t idOf(std::int64_t index) const;
    [[nodiscard]] bool hasTruth() const;
    [[nodiscard]] double hitsPerEvent() const;

    /// Events [first, last), valid until the next call. Generated hits are numbered from 0 in each
    /// event.
    std::span<const Event> load(std::int64_t first, std::int64_t last);
    /// Frees what `load` has generated.
    void unload();
    /// The table of all generated hits under "hits", and the row at which each event starts.
    std::pair<Frame, std::vector<std::int64_t>> generatedTable();

private:
    struct Stored {
        std::vector<Event> events;
        std::size_t hits = 0;
        bool truth = false;

        [[nodiscard]] std::size_t bytes() const
        {
            return hits * Event::bytesPerHit + events.size() * sizeof(Event);
        }
    };

    [[nodiscard]] Stored read() const;
    /// Calls `take(event, hits)` from several threads.
    void generate(std::int64_t first, std::int64_t last,
                  const std::function<void(std::int64_t, HitTable)>& take) const;

    const SeedingJob& job_;
    const LayerGraph& graph_;
    Context& context_;
    std::shared_ptr<const Stored> stored_; ///< null for generated events
    std::vector<Event> generated_;
};

} // namespace trigon::tracking
