#include "cli/launch.hpp"

#include "cli/answers.hpp"
#include "cli/file_store.hpp"
#include "cli/live_file.hpp"
#include "core/text.hpp"
#include "io/replace_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <iterator>

namespace trigon::cli {
namespace {

namespace fs = std::filesystem;

fs::path ownProgram()
{
    return fs::read_symlink("/proc/self/exe");
}

/// Only the `mpirun` of the library that the engine links can start it, whatever PATH has first.
std::string findLauncher(const std::string& name)
{
    if (name == "mpirun" || name == "mpiexec") {
        for (const fs::path& folder : {ownProgram().parent_path(), fs::path(TRIGON_MPI_PROGRAMS)}) {
            if (access((folder / name).c_str(), X_OK) == 0) {
                return folder / name;
            }
        }
    }
    return name;
}

std::vector<std::string> launcherOf(const Request& request)
{
    std::vector<std::string> words;
    if (request["ranks"].numberOr(1) > 1) {
        words = {"mpirun", "-np", std::to_string(request["ranks"].integer()), "--oversubscribe"};
        words.insert(words.end(), {"--bind-to", "none", "--allow-run-as-root"});
        words.insert(words.end(), {"--mca", "pml", "ob1", "--mca", "btl", "self,sm"});
    } else {
        std::ranges::transform(request["launcher"].list(), std::back_inserter(words), &Value::text);
    }
    if (!words.empty()) {
        words.front() = findLauncher(words.front());
    }
    return words;
}

/// No shell reads the words. Returns an `errno`, or 0.
int spawnDetached(std::vector<std::string> words, const fs::path& output, pid_t& child)
{
    std::vector<char*> arguments;
    std::ranges::transform(words, std::back_inserter(arguments),
                           [](std::string& word) { return word.data(); });
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(),
                                     O_WRONLY | O_CREAT | O_APPEND, 0666);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int status =
        posix_spawnp(&child, arguments.front(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return status;
}

} // namespace

fs::path jobPath(const fs::path& result)
{
    return io::withSuffix(result, ".job");
}

fs::path launchPath(const fs::path& result)
{
    return io::withSuffix(result, ".launch");
}

std::string launcherWords(const fs::path& result)
{
    constexpr std::streamoff mostBytes = 1000;
    std::ifstream file(launchPath(result), std::ios::ate);
    file.seekg(std::max<std::streamoff>(0, file.tellg() - mostBytes));
    std::vector<std::string> words{std::istream_iterator<std::string>(file), {}};
    std::erase_if(words, [](const std::string& word) { return word.starts_with("-----"); });
    return join(words, " ");
}

pid_t startDetachedRun(const Request& request)
{
    const Job job = jobOf(request);
    const fs::path result = fs::absolute(request["result"].text());
    std::vector<std::string> words = launcherOf(request);
    const fs::path output = words.empty() ? "/dev/null" : launchPath(result);
    words.insert(words.end(), {ownProgram(), "run", jobPath(result), "--output", result,
                               "--directory", fs::current_path() / job.directory, "--device",
                               request["device"].textOr("auto"), "--detached"});

    if (std::error_code error; !create_directories(result.parent_path(), error) && error) {
        throw Error(
            fmt::format("Cannot create {}: {}.", result.parent_path().string(), error.message()));
    }
    checkResultPath(result, {});
    for (const fs::path& stale : {livePath(result), cancelPath(result), launchPath(result)}) {
        io::discard(stale);
    }
    io::writeWholeFile(jobPath(result), job.toml());
    pid_t child = 0;
    if (const int error = spawnDetached(words, output, child); error != 0) {
        io::discard(jobPath(result));
        io::discard(launchPath(result));
        throw Error(fmt::format("Cannot start {}: {}.", words.front(), std::strerror(error)));
    }
    Value status = Progress().status();
    status.set("pid", child);
    request.reply(status);
    return child;
}

} // namespace trigon::cli
