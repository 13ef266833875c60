#pragma once

#include "cli/request.hpp"
#include "core/cache.hpp"

/// The requests that the worker answers by itself. Each returns its `done` message.
namespace trigon::cli {

Message answerPreview(Request& request, Cache& cache);
Message answerEstimate(Request& request, Cache& cache);
Message answerQuestion(Request& request, Cache& cache);
Message answerInspect(Request& request);
Message answerRead(const Request& request);

Job jobOf(const Request& request);

} // namespace trigon::cli
