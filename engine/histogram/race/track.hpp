#pragma once

#include "histogram/launch.hpp"
#include "histogram/race/traffic.hpp"

#include <memory>

namespace trigon::histogram {

/// Values on the GPU and an axis from 0 to 1, on which contenders are timed.
class Track {
public:
    Track() = default;
    Track(const Track&) = delete;
    Track& operator=(const Track&) = delete;
    virtual ~Track() = default;

    /// Comes before the other calls.
    virtual void setCourse(Traffic traffic, int bins) = 0;
    [[nodiscard]] virtual LaunchProblem problem() const = 0;

    /// The seconds that it takes to clear the counters and count.
    virtual double time(const Launch& launch) = 0;
    /// The same for CUB's `HistogramEven`.
    virtual double timeCub() = 0;
    /// How many rows the latest contender has put in other bins than a binary search does, at
    /// least.
    virtual std::int64_t misplaced() = 0;
};

/// For 2^size values. Only with a GPU.
std::unique_ptr<Track> makeTrack(int size);

} // namespace trigon::histogram
