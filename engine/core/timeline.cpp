#include "core/timeline.hpp"

#include <algorithm>
#include <utility>

namespace trigon {

std::optional<TimelineMark> timelineMark(const Frame& frame)
{
    const Value& time = frame.attributes["timeline_time"];
    if (!time.isNumber()) {
        return std::nullopt;
    }
    return TimelineMark{time.number(), !frame.attributes["timeline_landmark"].isNull()};
}

std::size_t timelineCapacity(double budgetBytes, std::size_t frameBytes)
{
    return static_cast<std::size_t>(
        std::clamp(budgetBytes / static_cast<double>(frameBytes), 2.0, 300.0));
}

std::ptrdiff_t leastMissed(std::span<const TimelineMark> marks)
{
    const auto loss = [marks](std::ptrdiff_t i) {
        return std::pair(marks[i].landmark, marks[i + 1].time - marks[i - 1].time);
    };
    std::ptrdiff_t least = 1;
    for (std::ptrdiff_t i = 2; i + 1 < std::ssize(marks); ++i) {
        least = loss(i) < loss(least) ? i : least;
    }
    return least;
}

} // namespace trigon
