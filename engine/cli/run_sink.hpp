#pragma once

#include "cli/reports.hpp"
#include "cli/terminal.hpp"
#include "cli/timeline.hpp"
#include "core/message.hpp"
#include "core/sink.hpp"

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>

namespace trigon::cli {

/// The listener of `trigon-engine run`. A thread of its own keeps the terminal and RESULT.live up
/// to date and looks for RESULT.cancel, so a slow disk never holds up the solver. SIGINT and
/// SIGTERM cancel too.
class RunSink : public Sink {
public:
    explicit RunSink(std::filesystem::path result);
    RunSink(const RunSink&) = delete;
    RunSink& operator=(const RunSink&) = delete;
    ~RunSink() override;

    /// Whether SIGINT or SIGTERM has come.
    static bool interrupted();

    /// Attributes that every frame gets, and RESULT.live even before the first.
    void labelFrames(Value attributes);
    /// All log lines and warnings so far.
    [[nodiscard]] const std::string& transcript() const { return transcript_; }
    /// Leaves RESULT.live behind with the reason why the run ended; a null `outcome` removes it.
    void finish(const Value& outcome);

    void phase(std::string_view name) override;
    void progress(double share) override;
    void log(std::string_view line) override;
    void warning(std::string_view text) override;
    [[nodiscard]] bool wantsFrames() const override { return true; }
    void frame(const Frame& frame) override;
    [[nodiscard]] bool cancelled() const override;

private:
    void record(std::string_view type, std::string_view text, const std::string& line);
    void keepWatch(const std::stop_token& stop);
    void publish(const Value& outcome);
    void extendTimeline();

    std::filesystem::path result_;
    TimelineWriter timeline_{result_};
    Value frameAttributes_;
    std::string transcript_;
    std::atomic<bool> cancelFileSeen_ = false;

    std::mutex mutex_; ///< guards the members below
    Terminal terminal_;
    Progress progress_;
    Value::List log_;
    std::int64_t droppedLines_ = 0;
    Frame frame_;
    std::int64_t frameNumber_ = 0;
    std::vector<Frame> timelineQueue_;

    std::jthread watch_;
};

} // namespace trigon::cli
