#include "cli/commands.hpp"
#include "cli/file_store.hpp"
#include "cli/hardware.hpp"
#include "cli/job_kinds.hpp"
#include "cli/live_file.hpp"
#include "cli/run_sink.hpp"
#include "core/memory.hpp"
#include "core/parallel_for.hpp"
#include "core/text.hpp"
#include "core/toml.hpp"
#include "io/replace_file.hpp"
#include "parallel/world.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <csignal>
#include <cstdlib>

namespace trigon::cli {
namespace {

using parallel::World;

/// Divides the machine among its ranks, and finds the device that all of them have.
Device settleIn(World& world, const JobOptions& options)
{
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing changes the environment any more
    if (!options.threadsGiven && std::getenv("OMP_NUM_THREADS") == nullptr) {
        omp_set_num_threads(world.cores());
    }
    shareMemoryAmong(world.neighbours());
    if (world.any(chooseDevice(options.device) == Device::Cpu)) {
        return Device::Cpu;
    }
    // Work for a GPU is cut up by the number of threads that feed it, and all must cut alike.
    omp_set_num_threads(static_cast<int>(world.agree(threadCount()).integer()));
    return Device::Cuda;
}

/// The run as a process on its own or rank 0 sees it: all that is read from and told to the user.
class Leader {
public:
    /// `world` may be null.
    Leader(const JobOptions& options, const std::filesystem::path& result, bool detached,
           World* world)
        : options_(&options), result_(result), detached_(detached), world_(world), sink_(result)
    {
    }

    void run()
    {
        if (world_ != nullptr) {
            world_->watch().give(
                {[this](const Value& outcome) { endRanks(outcome); }, RunSink::interrupted});
        }
        std::string summary;
        try {
            summary = solveIntoFile(takeJob());
        } catch (const std::exception&) {
            if (world_ != nullptr) {
                if (RunSink::interrupted()) {
                    world_->watch().confirmAllAlive();
                }
                world_->watch().give({});
                endRanks(describeCurrentException());
            }
            finish(describeCurrentException());
            throw;
        }
        sink_.finish({});
        fmt::println("{}", summary);
    }

private:
    Job takeJob()
    {
        Job job = loadJob(*options_);
        if (detached_) {
            io::discard(options_->file);
        }
        if (world_ != nullptr) {
            world_->agree(Value::Table{{"job", job.toml()}, {"directory", job.directory.string()}});
        }
        return job;
    }

    /// Returns the summary.
    std::string solveIntoFile(const Job& job)
    {
        const Solver& solver = solverFor(job.kind->name);
        const bool shared = world_ != nullptr && solver.sharesWork;
        const Device device =
            shared ? settleIn(*world_, *options_) : chooseDevice(options_->device);
        const std::string hardware =
            (shared ? fmt::format("{} ranks, each with ", world_->size()) : "") +
            describeHardware(device);
        sink_.labelFrames(jobAttributes(job));
        sink_.log(
            fmt::format("Running {} on {} ({}).", job.kind->name, deviceName(device), hardware));
        if (world_ != nullptr && !shared) {
            sink_.warning("This kind of job uses one rank; the others wait.");
        }

        Cache cache;
        Ranks alone;
        FileStore store(result_, job);
        Context context(device, shared ? *world_ : alone, sink_, cache, store);
        store.follow(context);
        solver.solve(job, context);
        if (world_ != nullptr) {
            world_->barrier();
            world_->watch().give({}); // all ranks have done their part
        }

        Value attributes = resultAttributes(job, context);
        const double seconds = attributes["compute_seconds"].number();
        attributes.set("hardware", hardware);
        attributes.set("log", sink_.transcript());
        sink_.phase("Writing the result");
        store.commit(std::move(attributes));
        return fmt::format("Computed in {} on {}. Wrote {} ({}).", formatDuration(seconds),
                           hardware, result_.string(),
                           formatBytes(static_cast<double>(file_size(result_))));
    }

    void finish(const Value& outcome)
    {
        sink_.finish(detached_ || outcome["refused"].isNull() ? outcome : Value());
    }

    /// The solver may still be running on another thread, so no destructor tidies up.
    [[noreturn]] void endRanks(const Value& outcome)
    {
        finish(outcome);
        FileStore::discardUnfinished(result_);
        world_->watch().endAll(reportOutcome(outcome));
    }

    const JobOptions* options_;
    std::filesystem::path result_;
    bool detached_;
    World* world_;
    RunSink sink_;
};

/// Drops the result.
class NoStore : public ResultStore {
public:
    void write(const Frame& /*part*/) override {}
    void writeRows(const RowBlock& /*block*/) override {}
};

void follow(const JobOptions& options, World& world)
{
    // Launchers send these to every rank, and the leader decides when all end.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
    try {
        const Value order = world.agree({});
        const Job job = acceptJob(parseToml(order["job"].text()), order["directory"].text());
        if (const Solver& solver = solverFor(job.kind->name); solver.sharesWork) {
            Sink mute;
            Cache cache;
            NoStore store;
            Context context(settleIn(world, options), world, mute, cache, store);
            solver.solve(job, context);
        }
        world.barrier();
    } catch (const Cancelled&) {
        world.watch().fail({}); // the leader knows, and may be writing a checkpoint
    } catch (const std::exception&) {
        world.watch().fail(describeCurrentException());
    }
}

} // namespace

void run(const JobOptions& options, const std::filesystem::path& result, bool detached)
{
    const std::unique_ptr<World> world = parallel::joinWorld();
    if (world && !world->leads()) {
        follow(options, *world);
        return;
    }
    try {
        checkResultPath(result, options.file);
    } catch (const std::exception&) {
        if (world) {
            world->watch().endAll(reportOutcome(describeCurrentException()));
        }
        throw;
    }
    if (!detached) {
        io::discard(cancelPath(result));
    }
    Leader(options, result, detached, world.get()).run();
}

} // namespace trigon::cli
