#pragma once

#include "tracking/crew.hpp"
#include "tracking/event_source.hpp"

#include <atomic>

namespace trigon::tracking {

/// The reports of all events, and the result that they make.
class Ledger {
public:
    /// What is kept of each event, besides its lists.
    static constexpr double bytesPerEvent = 240;

    /// For the first `events` events.
    Ledger(const EventSource& source, Output output, std::int64_t events);

    /// Threads may enter different events at once.
    void enter(std::int64_t index, const Event& event, Report report);
    /// The bytes that the lists take in the result.
    [[nodiscard]] double listBytes() const { return static_cast<double>(listBytes_); }

    /// Events [first, last) as a message for another rank, which `enterBatch` takes.
    Frame takeBatch(std::int64_t first, std::int64_t last);
    void enterBatch(std::int64_t first, const Frame& batch);

    /// The counts and totals of the first `events` events.
    [[nodiscard]] Frame summary(std::int64_t events) const;
    /// `doublets` and `quadruplets`, which leave the ledger. `firstNumbers`, unless it is empty, is
    /// added to the hit numbers of each event.
    Frame takeLists(const std::vector<std::int64_t>& firstNumbers);

private:
    struct Entry {
        std::int64_t hits = 0;
        std::int64_t doublets = 0;
        std::int64_t links = 0;
        std::int64_t quadruplets = 0;
        std::int64_t reconstructable = 0;
        std::int64_t found = 0;
        std::int64_t fakes = 0;
        std::int64_t rank = 0;
        std::int64_t worker = 0;
        std::int64_t arenaBytes = 0;
        double seconds = 0;
    };
    using Lists = std::vector<std::vector<std::int64_t>>; ///< for each event, its rows end to end

    const EventSource& source_;
    std::vector<Entry> entries_;
    Lists doublets_; ///< empty for a summary
    Lists quadruplets_;
    std::atomic<std::size_t> listBytes_ = 0;
};

} // namespace trigon::tracking
