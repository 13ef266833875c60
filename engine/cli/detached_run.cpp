#include "cli/detached_run.hpp"

#include "cli/answers.hpp"
#include "cli/launch.hpp"
#include "cli/live_file.hpp"
#include "core/error.hpp"
#include "io/frame_file.hpp"
#include "io/replace_file.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <thread>

namespace trigon::cli {
namespace {

std::string describeEnd(int waitStatus)
{
    if (!WIFSIGNALED(waitStatus)) {
        return fmt::format("The run ended with status {}.", WEXITSTATUS(waitStatus));
    }
    const int signal = WTERMSIG(waitStatus);
    return fmt::format("The run was killed by signal {} ({}).{}", signal, strsignal(signal),
                       signal == SIGKILL ? " The system does that when memory runs out." : "");
}

/// Passes on whatever is new in RESULT.live.
class Relay {
public:
    explicit Relay(const Request& request) : request_(&request), result_(request["result"].text())
    {
    }

    /// False if there is no such file.
    bool update()
    {
        std::error_code absent;
        const auto written = last_write_time(livePath(result_), absent);
        if (absent) {
            sinceHeartbeat_ = {};
        } else if (written != written_) {
            written_ = written;
            sinceHeartbeat_ = {};
            if (const auto state = readLiveFile(result_)) {
                forward(*state);
            }
        }
        return !absent;
    }

    /// Whether the run has ever been heard.
    [[nodiscard]] bool heard() const { return !last_.isNull(); }
    /// How the run says that it ended; null while it goes on.
    [[nodiscard]] const Value& outcome() const { return last_["outcome"]; }

    [[nodiscard]] bool processIsGone() const
    {
        constexpr double longestSilence = 30; // network file systems are slow to show a change
        const bool here = last_["host"] == hostName();
        return (here && kill(static_cast<pid_t>(last_["pid"].integer()), 0) != 0 &&
                errno == ESRCH) ||
               sinceHeartbeat_.seconds() > longestSilence;
    }

private:
    void forward(const Message& state)
    {
        Value status = state.header["status"];
        status.set("pid", state.header["pid"]);
        request_->reply(status);
        std::int64_t number = state.header["log_start"].integer();
        for (const Value& line : state.header["log"].list()) {
            if (++number > linesSent_) {
                request_->reply(line);
                linesSent_ = number;
            }
        }
        if (state.header["frame_number"].integer() > last_["frame_number"].numberOr(0)) {
            request_->reply(Value::Table{{"type", "frame"}}, state.frame);
        }
        last_ = state.header;
    }

    const Request* request_;
    std::filesystem::path result_;
    std::filesystem::file_time_type written_;
    Stopwatch sinceHeartbeat_;
    Value last_;
    std::int64_t linesSent_ = 0;
};

/// Watches one run. A launcher may keep it waiting in a queue, and may end long before it does.
class Follower {
public:
    Follower(const Request& request, std::optional<pid_t> child)
        : request_(&request), result_(request["result"].text()), child_(child), relay_(request),
          launched_(exists(launchPath(result_)))
    {
    }

    /// The last message, once the run has ended.
    std::optional<Message> poll()
    {
        if (request_->cancelled()) {
            const std::ofstream marker(cancelPath(result_));
        }
        // Whether it has ended is asked first, so that its last words are read after that.
        const std::string death = causeOfDeath();
        const bool live = relay_.update();
        if (!live && death.empty() && waiting()) {
            return keepWaiting();
        }
        const bool silent = relay_.outcome().isNull();
        if (death.empty() && (child_ || (live && silent))) {
            return std::nullopt;
        }
        const std::string words = launcherWords(result_);
        tidyUp();
        if (!silent) {
            return Message{relay_.outcome(), {}};
        }
        if (live || (!death.empty() && startedHere_)) {
            throw Error(words.empty() ? death : death + " Its launcher last wrote: " + words);
        }
        if (!exists(result_)) {
            throw Error(fmt::format("{} is not there, and no run is writing it. Its run never "
                                    "began, or its files were removed.",
                                    result_.string()));
        }
        return answerRead(*request_);
    }

private:
    /// Empty unless it has died.
    std::string causeOfDeath()
    {
        if (!child_) {
            startedHere_ = false;
            return relay_.processIsGone() ? "The run has died: its heartbeat stopped." : "";
        }
        int status = 0;
        if (waitpid(*child_, &status, WNOHANG) == *child_) {
            child_.reset();
        }
        return status == 0 ? "" : describeEnd(status);
    }

    [[nodiscard]] bool waiting() const
    {
        return !relay_.heard() && (exists(jobPath(result_)) || (launched_ && !exists(result_)));
    }

    /// A run that is cancelled before it begins loses its job, so it ends at once if it ever does.
    std::optional<Message> keepWaiting()
    {
        if (request_->cancelled() && (launched_ || !child_)) {
            if (child_) {
                kill(*child_, SIGTERM);
                std::thread([child = *child_, marker = cancelPath(result_)] {
                    waitpid(child, nullptr, 0);
                    io::discard(marker);
                }).detach();
            }
            io::discard(jobPath(result_));
            io::discard(launchPath(result_));
            return Message{Value::Table{{"type", "cancelled"}}, {}};
        }
        if (launched_) {
            const std::string words = launcherWords(result_);
            const std::string phase = "Waiting to start" + (words.empty() ? "" : ": " + words);
            if (std::exchange(phase_, phase) != phase) {
                request_->reply(
                    Value::Table{{"type", "status"}, {"phase", phase}, {"progress", 0}});
            }
        }
        return std::nullopt;
    }

    void tidyUp() const
    {
        io::discard(cancelPath(result_));
        io::discard(launchPath(result_));
        if (startedHere_) { // what a killed run had no time to remove
            io::discard(jobPath(result_));
            io::discard(io::unfinishedName(result_));
        }
    }

    const Request* request_;
    std::filesystem::path result_;
    std::optional<pid_t> child_; ///< until it ends
    Relay relay_;
    bool launched_;
    bool startedHere_ = true; ///< so that this process sees how it ends
    std::string phase_;
};

} // namespace

Message followRun(const Request& request, std::optional<pid_t> child)
{
    constexpr auto pause = std::chrono::milliseconds(25);
    for (Follower follower(request, child);; std::this_thread::sleep_for(pause)) {
        if (std::optional<Message> last = follower.poll()) {
            return std::move(*last);
        }
    }
}

Message answerIdentify(const Request& request)
{
    const std::filesystem::path result = request["result"].text();
    const std::optional<Message> state = readLiveFile(result);
    if (!state && !exists(result)) {
        throw InputError(fmt::format("No run is writing {}, and no result has that name. A job "
                                     "that waits in a queue can be attached to once it begins.",
                                     result.string()));
    }
    const Value attributes =
        state ? state->frame.attributes : io::readFrameFile(result, {.largestBytes = 0}).attributes;
    if (!attributes["job"].isText()) {
        throw InputError(state ? state->header["outcome"]["message"].textOr(
                                     "The run has not read its job yet. Try again in a moment.")
                               : fmt::format("{} is no result of Trigon.", result.string()));
    }
    return {Value::Table{{"job", attributes["job"]}, {"directory", attributes["job_directory"]}},
            {}};
}

} // namespace trigon::cli
