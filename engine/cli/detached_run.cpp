#include "cli/detached_run.hpp"

#include "cli/answers.hpp"
#include "cli/live_file.hpp"
#include "io/replace_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <thread>

namespace trigon::cli {
namespace {

std::filesystem::path jobPath(const std::filesystem::path& result)
{
    return io::withSuffix(result, ".job");
}

pid_t spawnDetached(std::vector<std::string> words)
{
    std::vector<char*> arguments;
    std::ranges::transform(words, std::back_inserter(arguments),
                           [](std::string& word) { return word.data(); });
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t child = 0;
    const int status =
        posix_spawn(&child, arguments.front(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (status != 0) {
        throw Error(fmt::format("Cannot start {}: {}.", words.front(), std::strerror(status)));
    }
    return child;
}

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
        if (!absent && written != written_) {
            written_ = written;
            sinceHeartbeat_ = {};
            if (const auto state = readLiveFile(result_)) {
                forward(*state);
            }
        }
        return !absent;
    }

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

} // namespace

pid_t startDetachedRun(const Request& request)
{
    const Job job = jobOf(request);
    const std::filesystem::path result = request["result"].text();
    create_directories(absolute(result).parent_path());
    discard(livePath(result));
    discard(cancelPath(result));
    io::writeWholeFile(jobPath(result), job.toml());
    const pid_t child =
        spawnDetached({std::filesystem::read_symlink("/proc/self/exe"), "run",
                       absolute(jobPath(result)), "--output", absolute(result), "--directory",
                       std::filesystem::current_path() / job.directory, "--device",
                       request["device"].textOr("auto"), "--detached"});
    Value status = Progress().status();
    status.set("pid", child);
    request.reply(status);
    return child;
}

Message followRun(const Request& request, std::optional<pid_t> child)
{
    constexpr auto pause = std::chrono::milliseconds(25);
    const std::filesystem::path result = request["result"].text();
    Relay relay(request);
    for (;; std::this_thread::sleep_for(pause)) {
        if (request.cancelled()) {
            const std::ofstream marker(cancelPath(result));
        }
        // Whether it has ended is asked first, so that its last words are read after that.
        int status = 0;
        const bool ended =
            child ? waitpid(*child, &status, WNOHANG) == *child : relay.processIsGone();
        const bool live = relay.update();
        const bool succeeded = child ? ended && status == 0 : !live;
        if (!succeeded && !ended && (child || relay.outcome().isNull())) {
            continue;
        }
        discard(cancelPath(result));
        if (child) { // what a killed run had no time to remove
            discard(jobPath(result));
            discard(io::unfinishedName(result));
        }
        if (succeeded) {
            return answerRead(request);
        }
        if (!relay.outcome().isNull()) {
            return {relay.outcome(), {}};
        }
        throw Error(child ? describeEnd(status) : "The run has died: its heartbeat stopped.");
    }
}

} // namespace trigon::cli
