#include "cli/run_sink.hpp"

#include "cli/live_file.hpp"
#include "core/timeline.hpp"
#include "io/replace_file.hpp"

#include <unistd.h>

#include <csignal>
#include <utility>

namespace trigon::cli {
namespace {

std::atomic<bool> signalled = false;

/// A second signal ends the process at once.
void noteInterruption(int signal)
{
    signalled = true;
    std::signal(signal, SIG_DFL);
}

} // namespace

RunSink::RunSink(std::filesystem::path result)
    : result_(std::move(result)), watch_([this](const std::stop_token& stop) { keepWatch(stop); })
{
    std::signal(SIGINT, noteInterruption);
    std::signal(SIGTERM, noteInterruption);
}

RunSink::~RunSink() = default;

bool RunSink::interrupted()
{
    return signalled;
}

void RunSink::labelFrames(Value attributes)
{
    const std::scoped_lock lock(mutex_);
    frame_.attributes = frameAttributes_ = std::move(attributes);
}

void RunSink::finish(const Value& outcome)
{
    watch_.request_stop();
    watch_.join();
    extendTimeline();
    {
        const std::scoped_lock lock(mutex_);
        terminal_.clearBar();
    }
    io::discard(cancelPath(result_));
    if (outcome.isNull()) {
        io::discard(livePath(result_));
    } else {
        publish(outcome);
    }
}

void RunSink::phase(std::string_view name)
{
    const std::scoped_lock lock(mutex_);
    progress_.begin(name);
}

void RunSink::progress(double share)
{
    const std::scoped_lock lock(mutex_);
    progress_.reach(share);
}

void RunSink::log(std::string_view line)
{
    record("log", line, std::string(line));
}

void RunSink::warning(std::string_view text)
{
    record("warning", text, "Warning: " + std::string(text));
}

void RunSink::frame(const Frame& frame)
{
    const std::scoped_lock lock(mutex_);
    frame_ = frame;
    frame_.merge({{}, frameAttributes_});
    frame_.attributes.set("partial", true);
    ++frameNumber_;
    if (const auto mark = timelineMark(frame)) {
        constexpr std::size_t longestQueue = 8; // behind a slow disk
        if (timelineQueue_.size() < (mark->landmark ? 4 : 1) * longestQueue) {
            timelineQueue_.push_back(frame_);
        }
    }
}

bool RunSink::cancelled() const
{
    return signalled || cancelFileSeen_;
}

void RunSink::record(std::string_view type, std::string_view text, const std::string& line)
{
    constexpr std::size_t mostLiveLines = 200;
    const std::scoped_lock lock(mutex_);
    terminal_.print(line);
    transcript_ += line + '\n';
    log_.emplace_back(Value::Table{{"type", type}, {"text", text}});
    if (log_.size() > mostLiveLines) {
        log_.erase(log_.begin());
        ++droppedLines_;
    }
}

void RunSink::keepWatch(const std::stop_token& stop)
{
    constexpr auto tick = std::chrono::milliseconds(50);
    constexpr double shortestGap = 0.15;
    constexpr double longestGap = 0.9;
    constexpr double gapPerCost = 40; // writing a large frame takes a core from the solver

    std::mutex sleeping;
    std::unique_lock sleepLock(sleeping);
    std::condition_variable_any wake;
    Stopwatch sincePublished;
    double gap = 0;
    while (!wake.wait_for(sleepLock, stop, tick, [&] { return stop.stop_requested(); })) {
        std::error_code ignored;
        cancelFileSeen_ = cancelFileSeen_ || std::filesystem::exists(cancelPath(result_), ignored);
        extendTimeline();
        if (sincePublished.seconds() >= gap) {
            sincePublished = {};
            publish({});
            gap = std::clamp(gapPerCost * sincePublished.seconds(), shortestGap, longestGap);
        }
    }
}

void RunSink::extendTimeline()
{
    std::vector<Frame> frames;
    {
        const std::scoped_lock lock(mutex_);
        frames.swap(timelineQueue_);
    }
    try {
        for (const Frame& frame : frames) {
            timeline_.keep(frame);
        }
    } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch): the result matters more
    }
}

void RunSink::publish(const Value& outcome)
{
    Message state;
    {
        const std::scoped_lock lock(mutex_);
        if (outcome.isNull()) {
            terminal_.show(progress_);
        }
        state = {Value::Table{{"pid", getpid()},
                              {"host", hostName()},
                              {"status", progress_.status()},
                              {"log", log_},
                              {"log_start", droppedLines_},
                              {"frame_number", frameNumber_},
                              {"outcome", outcome}},
                 frame_};
    }
    try {
        writeLiveFile(result_, state);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the result matters, not its preview
    }
}

} // namespace trigon::cli
