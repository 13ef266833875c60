#pragma once

#include "cli/request.hpp"

#include <sys/types.h>

#include <optional>

namespace trigon::cli {

/// Relays RESULT.live to the client until the run ends, and returns the last message. `child` is
/// the process of the run or of its launcher, if this one started it.
Message followRun(const Request& request, std::optional<pid_t> child);

/// The job of a run, going or finished.
Message answerIdentify(const Request& request);

} // namespace trigon::cli
