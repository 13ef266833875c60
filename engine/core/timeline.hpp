#pragma once

#include "core/frame.hpp"

#include <optional>
#include <span>

namespace trigon {

/// Where a frame stands in a run that can be played back.
struct TimelineMark {
    double time = 0;
    bool landmark = false; ///< is dropped only when no other frame is left to drop
};

/// From the attributes `timeline_time` and `timeline_landmark`; nothing for a frame without a time.
std::optional<TimelineMark> timelineMark(const Frame& frame);

/// How many frames of this size a timeline keeps.
std::size_t timelineCapacity(double budgetBytes, std::size_t frameBytes);

/// Among three or more marks in rising order, the inner one whose loss leaves the shortest gap.
std::ptrdiff_t leastMissed(std::span<const TimelineMark> marks);

} // namespace trigon
