#pragma once

#include "core/sink.hpp"

#include <cstdint>
#include <span>

namespace trigon {

/// Items [first, last) of a `Work`.
struct Batch {
    std::int64_t first = 0;
    std::int64_t last = 0;

    [[nodiscard]] bool empty() const { return first >= last; }
};

/// The processes that share a job. This base is a process on its own.
///
/// Only rank 0, the leader, is heard, cancelled and stored: on the others the sink and the store
/// drop everything, the result's path is empty and there is no checkpoint. An exception that leaves
/// the solver on any rank ends all of them, so ranks need not agree on a failure.
class Ranks {
public:
    Ranks() = default;
    Ranks(const Ranks&) = delete;
    Ranks& operator=(const Ranks&) = delete;
    virtual ~Ranks() = default;

    [[nodiscard]] virtual int rank() const { return 0; }
    [[nodiscard]] virtual int size() const { return 1; }
    [[nodiscard]] bool leads() const { return rank() == 0; }

    // Every rank calls these, in the same order, and all get the answer.

    /// The leader's frame.
    virtual Frame broadcast(Frame frame) { return frame; }
    /// Replaces each number with its sum over the ranks.
    virtual void sum(std::span<std::int64_t> /*numbers*/) {}
    virtual void sum(std::span<double> /*numbers*/) {}
    /// The leader's value.
    Value agree(const Value& value);
    bool any(bool flag);
    void barrier() { any(false); }

    // From one rank to another. Frames arrive in the order in which they were sent.

    virtual void send(int to, const Frame& frame);
    /// Throws if `sink` is cancelled before the frame comes.
    virtual Frame receive(int from, const Sink& sink);

    // The queue behind `runWork`.

    /// For the leader: replaces the queue's items, and returns those that were left.
    virtual Batch refill(Batch items);
    /// At most `wanted` items off the queue, even while the leader computes.
    virtual Batch draw(std::int64_t wanted);

private:
    Batch queue_;
};

} // namespace trigon
