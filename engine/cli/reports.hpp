#pragma once

#include "core/context.hpp"
#include "core/job.hpp"
#include "core/solver.hpp"
#include "core/stopwatch.hpp"

#include <optional>
#include <string>

namespace trigon::cli {

/// The phase of a job, how far it has got and how long it will still take.
class Progress {
public:
    void begin(std::string_view phase);
    void reach(double share);

    [[nodiscard]] const std::string& phase() const { return phase_; }
    [[nodiscard]] double share() const { return share_; }
    [[nodiscard]] std::optional<double> secondsLeft() const;
    /// The header of a `status` message.
    [[nodiscard]] Value status() const;

private:
    std::string phase_ = "Starting";
    double share_ = 0;
    /// The rate is taken from the first report on, since a resumed phase does not start at 0.
    std::optional<double> firstShare_;
    Stopwatch sinceFirst_;
};

/// The header of the `failed` or `cancelled` message for the exception being handled.
Value describeCurrentException();

constexpr int failedStatus = 1;
constexpr int refusedStatus = 2;
constexpr int interruptedStatus = 130;

/// Prints what `describeCurrentException` has given, and returns the exit status for it.
int reportOutcome(const Value& outcome);

/// The root attributes that say which job a frame shows.
Value jobAttributes(const Job& job);

/// The root attributes of a finished result.
Value resultAttributes(const Job& job, const Context& context);

} // namespace trigon::cli
