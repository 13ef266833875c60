#pragma once

#include "core/message.hpp"

#include <filesystem>
#include <optional>

/// RESULT.frames/: the frames of a run that have the attribute `timeline_time`, one message a file.
namespace trigon::cli {

/// Keeps the folder within a fixed size, by dropping frames where they lie closest together.
class TimelineWriter {
public:
    explicit TimelineWriter(const std::filesystem::path& result, double budgetBytes = 512e6);

    /// Times must rise. The first frame replaces what an earlier run left from its time on, so a
    /// resumed run keeps its past.
    void keep(const Frame& frame);

private:
    std::filesystem::path folder_;
    double budgetBytes_;
    bool started_ = false;
};

/// The header lists the `times` of all frames. The frame is the one nearest to `time`, if that is
/// given and there is any.
Message readTimeline(const std::filesystem::path& result, std::optional<double> time);

} // namespace trigon::cli
