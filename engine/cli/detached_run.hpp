#pragma once

#include "cli/request.hpp"

#include <sys/types.h>

#include <optional>

namespace trigon::cli {

/// Starts the request's job as a `trigon-engine run` in a session of its own.
pid_t startDetachedRun(const Request& request);

/// Relays RESULT.live to the client until the run ends, and returns the last message. `child` is
/// the run's process if this one started it.
Message followRun(const Request& request, std::optional<pid_t> child);

} // namespace trigon::cli
