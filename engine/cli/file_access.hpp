#pragma once

#include "cli/request.hpp"

/// The worker's answers to a client that cannot see its files. docs/protocol.md has the keys.
namespace trigon::cli {

Message answerList(const Request& request);
Message answerGet(const Request& request);
/// `piece` is the request's frame.
Message answerPut(const Request& request, const Frame& piece);

} // namespace trigon::cli
