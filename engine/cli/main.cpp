#include "cli/commands.hpp"
#include "cli/job_help.hpp"
#include "cli/job_kinds.hpp"
#include "cli/reports.hpp"
#include "core/toml.hpp"
#include "parallel/launch.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <omp.h>

#include <csignal>
#include <cstdlib>
#include <exception>
#include <mutex>

namespace trigon::cli {
namespace {

void addThreadsOption(CLI::App& command)
{
    command
        .add_option_function<int>(
            "--threads", [](int threads) { omp_set_num_threads(threads); },
            "CPU threads (default: all cores)")
        ->check(CLI::Range(1, 4096));
}

void addJobOptions(CLI::App& command, JobOptions& job)
{
    command.add_option("job", job.file, "The job, a TOML file")->required();
    command.add_option("--device", job.device, "auto takes the GPU if there is one")
        ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
    command.add_option("--set", job.settings, "Override a dotted key, as in bins.r.count=40")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--directory", job.directory,
                       "Folder against which the job's paths resolve (default: the job's own)");
    addThreadsOption(command);
}

/// An exception cannot leave an OpenMP region, and memory can run out in any of them.
[[noreturn]] void reportAndExit()
{
    static std::mutex first;
    first.lock();
    if (!std::current_exception()) {
        std::abort();
    }
    std::_Exit(reportOutcome(describeCurrentException()));
}

int runCommandLine(int argc, char** argv)
{
    CLI::App app("Runs Trigon's jobs without a window.", "trigon-engine");
    app.set_version_flag("--version", "trigon-engine " TRIGON_VERSION);
    app.require_subcommand(1);
    app.failure_message(CLI::FailureMessage::help);

    JobOptions job;
    std::filesystem::path file;
    std::vector<std::string> parts;
    std::string kind;
    bool detached = false;

    CLI::App* command = app.add_subcommand("run", "Run a job and write its result");
    addJobOptions(*command, job);
    command->add_option("-o,--output", file, "The result, an HDF5 file")->required();
    command->add_flag("--detached", detached)->group("");
    command->callback([&, command] {
        job.threadsGiven = command->count("--threads") > 0;
        run(job, file, detached);
    });

    command = app.add_subcommand("template", "Print a job to start from");
    command->add_option("kind", kind, "The kind of job");
    command->callback([&] { fmt::print("{}", jobTemplate(*solverFor(kind).kind)); });

    command = app.add_subcommand("reference", "Print the keys of every kind of job");
    command->callback([] { fmt::print("{}", jobReference()); });

    command = app.add_subcommand("inspect", "Show what an input file or a result holds");
    command->add_option("file", file, "The file")->required();
    command->callback([&] {
        Sink quiet;
        fmt::print("{}", toToml(inspect(file, quiet)));
    });

    command = app.add_subcommand("estimate", "Predict a job's time, memory and disk space");
    addJobOptions(*command, job);
    command->callback([&] { printEstimate(job); });

    command = app.add_subcommand("merge", "Join the results of a job's parts");
    command->add_option("parts", parts, "The parts' results, in any order")->required();
    command->add_option("-o,--output", file, "The whole result")->required();
    command->callback([&] { merge(parts, file); });

    command = app.add_subcommand("serve", "Work for the window, on standard input and output");
    addThreadsOption(*command);
    command->callback(serve);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (parallel::launchedRank() > 0) {
            return 0; // rank 0 speaks for all
        }
        return app.exit(error) == 0 ? 0 : refusedStatus;
    }
    return 0;
}

} // namespace
} // namespace trigon::cli

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): only if reporting itself fails
{
    std::signal(SIGXFSZ, SIG_IGN); // a file size limit then fails a write, as a full disk does
    std::set_terminate(trigon::cli::reportAndExit);
    try {
        return trigon::cli::runCommandLine(argc, argv);
    } catch (const std::exception&) {
        return trigon::cli::reportOutcome(trigon::cli::describeCurrentException());
    }
}
