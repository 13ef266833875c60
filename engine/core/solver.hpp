#pragma once

#include "core/context.hpp"
#include "core/job.hpp"

#include <map>
#include <string>

namespace trigon {

/// What a job will cost, from a brief trial on the context's device.
struct Estimate {
    double fewestSeconds = 0;
    double mostSeconds = 0;
    double memoryBytes = 0;
    double diskBytes = 0;
    std::string advice; ///< how to wait less; may be empty
};

/// The engine's side of a job kind.
struct Solver {
    /// Something the window asks about a job without running it, such as its catalog's points.
    using Question = Frame (*)(const Job& job, const Value& arguments, Context& context);

    const JobKind* kind = nullptr;
    /// Computes the job and hands the result to `context.write`.
    void (*solve)(const Job& job, Context& context) = nullptr;
    Estimate (*estimate)(const Job& job, Context& context) = nullptr;
    std::map<std::string, Question> questions;
    /// Whether every rank runs `solve`. Otherwise the leader runs it alone.
    bool sharesWork = false;
};

} // namespace trigon
