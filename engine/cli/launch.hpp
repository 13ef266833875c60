#pragma once

#include "cli/request.hpp"

#include <sys/types.h>

#include <filesystem>

/// Starts runs that outlive the worker: directly, as several ranks, or through the user's launcher.
namespace trigon::cli {

/// The job of a run that has not begun. The run removes it.
std::filesystem::path jobPath(const std::filesystem::path& result);
/// What a run's launcher prints. A run without a launcher has no such file.
std::filesystem::path launchPath(const std::filesystem::path& result);
/// The end of that file, on one line.
std::string launcherWords(const std::filesystem::path& result);

/// Starts the request's job as a `trigon-engine run` in a session of its own. Returns its process,
/// or its launcher's.
pid_t startDetachedRun(const Request& request);

} // namespace trigon::cli
