#pragma once

#include "core/job.hpp"
#include "core/sink.hpp"

#include <filesystem>
#include <string>
#include <vector>

/// The commands of `trigon-engine`. They report failure by throwing.
namespace trigon::cli {

/// How the command line names a job and where to run it.
struct JobOptions {
    std::filesystem::path file;
    std::filesystem::path directory;   ///< for the job's paths; empty for the file's own
    std::vector<std::string> settings; ///< KEY=VALUE
    std::string device = "auto";
    bool threadsGiven = false;
};

/// The job in the file, with the settings applied.
Job loadJob(const JobOptions& options);

/// With `detached` the worker has started this run: the job file is the run's to remove, and even
/// a refusal is left in RESULT.live. Under a launcher, a failure ends the process.
void run(const JobOptions& options, const std::filesystem::path& result, bool detached);

/// Joins the results of a job's parts.
void merge(const std::vector<std::string>& parts, const std::filesystem::path& result);

void printEstimate(const JobOptions& options);

/// What a table or a result holds.
Value inspect(const std::filesystem::path& file, Sink& sink);

/// Answers requests on standard input until it closes.
[[noreturn]] void serve();

} // namespace trigon::cli
