#pragma once

#include "core/frame.hpp"
#include "search/inputs.hpp"

namespace trigon::search {

/// The answer to `questions::picture`.
Frame pictureOf(const Inputs& inputs);

/// `view/counts`, when the first `done` queries have been counted.
Frame viewOfCounts(std::span<const std::int64_t> counts, std::int64_t done);

} // namespace trigon::search
