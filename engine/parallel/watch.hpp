#pragma once

#include "core/ranks.hpp"

#include <mpi.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <set>
#include <thread>

namespace trigon::parallel {

/// A thread on each rank that answers while the solver computes, or sits in a call of MPI.
///
/// The leader's deals out the queue, hears of failures, and calls the roll every few seconds. The
/// others answer the call, and end their process when told to, or when the calls stop.
class Watch {
public:
    /// How the leader deals with trouble on other ranks.
    struct Orders {
        /// Ends the job, and does not return. `outcome` is what a rank gave to `fail`, or a table
        /// with the `type` "failed" and a `message` about a rank that has gone silent.
        std::function<void(const Value& outcome)> onFailure;
        /// Whether the launcher is ending the job, as it does when a rank has died.
        std::function<bool()> alarmed;
    };

    /// A call of all ranks.
    Watch();
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    /// Failures wait while there are no orders. Does not return if one is being dealt with.
    void give(Orders orders);
    /// For an alarmed leader: returns when all ranks have answered a roll call.
    void confirmAllAlive() const;
    /// For the leader: ends every rank's process.
    [[noreturn]] void endAll(int status);
    /// For the others: tells the leader, unless `outcome` is null, and waits to be ended.
    [[noreturn]] void fail(const Value& outcome);

    Batch refill(Batch items);
    Batch draw(std::int64_t wanted);

private:
    enum Word : std::uint8_t { Draw, Call, Answer, Failure, End };

    void keep(const std::stop_token& stop);
    bool hearOne();
    void callRoll(double secondsPassed);
    void say(Word word, int to, std::int64_t number);

    MPI_Comm words_ = MPI_COMM_NULL;  ///< to a watch
    MPI_Comm grants_ = MPI_COMM_NULL; ///< to a rank that draws
    int rank_ = 0;
    int size_ = 1;

    std::mutex queueMutex_;
    Ranks queue_;
    std::mutex ordersMutex_;
    Orders orders_;
    std::atomic<bool> dealing_ = false;
    std::atomic<bool> confirmed_ = false;

    // The thread's own.
    Value failure_;
    std::int64_t call_ = 0;
    std::set<int> silent_;
    double sinceCall_ = 0;
    bool alarmed_ = false;

    std::jthread thread_;
};

} // namespace trigon::parallel
