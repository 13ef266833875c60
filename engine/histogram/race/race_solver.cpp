#include "core/work_loop.hpp"
#include "device/gpu_full.hpp"
#include "histogram/job.hpp"
#include "histogram/race/race_job.hpp"
#include "histogram/race/track.hpp"
#include "histogram/solvers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace trigon::histogram {
namespace {

constexpr const char* needsGpu = "A race needs a GPU, since the strategies are ways to use one.";
constexpr std::array blockSizes{64, 128, 256, 512, 1024};
constexpr std::array blocksPerMultiprocessor{1, 2, 4, 8};

/// The median of five; a slow contender's first time is steady enough.
template <typename Time>
double typicalSeconds(Time time, double slow)
{
    std::array<double, 5> seconds{time()};
    if (seconds.front() > slow) {
        return seconds.front();
    }
    std::generate(seconds.begin() + 1, seconds.end(), time);
    std::ranges::sort(seconds);
    return seconds[2];
}

/// The heats, one for each kind of data and number of bins, and their results so far.
class Race {
public:
    Race(RaceJob job, Track& track, Sink& sink) : job_(std::move(job)), track_(&track), sink_(&sink)
    {
    }

    [[nodiscard]] std::int64_t heats() const
    {
        return std::ssize(job_.data) * std::ssize(job_.bins);
    }

    void runHeat(std::int64_t heat)
    {
        traffic_ = job_.data[heat / job_.bins.size()];
        course_ = heat % job_.bins.size();
        track_->setCourse(traffic_, job_.bins[course_]);
        const LaunchProblem problem = track_->problem();
        const bool fits = sharedBytesFor(problem.places, false) <= gpu().sharedBytesPerBlock;
        for (const Strategy strategy : gpuStrategies) {
            const std::span rates = entry(choiceName(strategy), "1/s",
                                          {blockSizes.size(), blocksPerMultiprocessor.size()});
            if (fits || strategy != Strategy::Shared) {
                sweep(strategy, rates);
            }
        }

        constexpr double tuningSeconds = 0.2;
        const Launch tuned =
            tuneLaunch(gpuTuner(), problem, launchCandidates({}, fits, gpu()), tuningSeconds,
                       [this](const Launch& launch) { return track_->time(launch); })
                .launch;
        entry("auto", "1/s")[0] = rateOf([&] { return track_->time(tuned); }, INFINITY);
        requireExact(tuned.strategy);
        sink_->log(fmt::format("{}, {} bins: auto takes {} with {} blocks of {}",
                               choiceName(traffic_), job_.bins[course_], choiceName(tuned.strategy),
                               tuned.gridSize, tuned.blockSize));

        entry("cub", "1/s")[0] = rateOf([this] { return track_->timeCub(); }, INFINITY);
        entry("cub_misplaced", "rows")[0] = static_cast<double>(track_->misplaced());
    }

    [[nodiscard]] Frame results() const
    {
        const auto integers = [](const auto& numbers, const char* units) {
            return Array(std::vector<std::int64_t>(numbers.begin(), numbers.end()), units);
        };
        Frame frame;
        frame.put("bins", integers(job_.bins, ""));
        frame.put("block_sizes", integers(blockSizes, "threads"));
        frame.put("blocks_per_multiprocessor", integers(blocksPerMultiprocessor, ""));
        frame.put("values", Array::scalar(std::int64_t{1} << job_.size));
        frame.put("shared_bytes", Array::scalar<std::int64_t>(gpu().sharedBytesPerBlock, "bytes"));
        frame.attributes.set("gpu", gpu().name);
        for (const auto& [name, table] : tables_) {
            frame.put(name, {table.numbers, table.shape, table.units});
        }
        return frame;
    }

private:
    struct Table {
        std::vector<double> numbers;
        Array::Shape shape;
        std::string units;
    };

    /// This heat's part of a dataset, whose first axis is the number of bins. NaN until measured.
    std::span<double> entry(const std::string& name, const char* units, Array::Shape shape = {})
    {
        const std::size_t size = elementCount(shape);
        shape.insert(shape.begin(), job_.bins.size());
        Table& table = tables_[choiceName(traffic_) + '/' + name];
        if (table.numbers.empty()) {
            table = {std::vector<double>(elementCount(shape), NAN), shape, units};
        }
        return std::span(table.numbers).subspan(course_ * size, size);
    }

    template <typename Time>
    double rateOf(Time time, double slowSeconds) const
    {
        sink_->throwIfCancelled();
        return std::ldexp(1, job_.size) / typicalSeconds(time, slowSeconds);
    }

    void sweep(Strategy strategy, std::span<double> rates) const
    {
        constexpr double slowSeconds = 1e-3;
        auto rate = rates.begin();
        for (const int blockSize : blockSizes) {
            for (const int blocks : blocksPerMultiprocessor) {
                const Launch launch{strategy, blockSize, blocks * gpu().multiprocessors};
                *rate++ = rateOf([&] { return track_->time(launch); }, slowSeconds);
            }
        }
        requireExact(strategy);
    }

    void requireExact(Strategy strategy) const
    {
        if (const std::int64_t rows = track_->misplaced(); rows != 0) {
            throw Error(fmt::format("Strategy {} has miscounted {} rows. This is a bug in Trigon.",
                                    choiceName(strategy), rows));
        }
    }

    RaceJob job_;
    Track* track_;
    Sink* sink_;
    Traffic traffic_ = Traffic::Uniform;
    std::size_t course_ = 0;
    std::map<std::string, Table> tables_;
};

void runRace(const RaceJob& keys, Context& context)
{
    std::unique_ptr<Track> track;
    if constexpr (withCuda) {
        track = makeTrack(keys.size);
    }
    context.sink().phase("Racing");
    Race race(keys, *track, context.sink());
    Work work{.items = race.heats()};
    work.process = [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t heat = first; heat < last; ++heat) {
            race.runHeat(heat);
        }
    };
    work.snapshot = [&](std::int64_t /*done*/) { return race.results(); };
    runWork(work, context);
    context.write(race.results());
}

void solve(const Job& job, Context& context)
{
    if (context.device() != Device::Cuda) {
        throw InputError(needsGpu);
    }
    try {
        runRace(job.read<RaceJob>(), context);
    } catch (const GpuFull& full) {
        throw full.withCure("Lower size, or leave out the largest bin counts.");
    }
}

/// Most of the time goes to the slow contenders, which manage 1e9 to 1e10 values a second.
Estimate estimate(const Job& job, Context& context)
{
    const auto keys = job.read<RaceJob>();
    const auto heats = static_cast<double>(keys.data.size() * keys.bins.size());
    const double values = std::ldexp(1, keys.size);
    const double seconds = heats * (0.03 + 40 * values / 1e10);
    return {seconds, 4 * seconds, 4 * values, 700 * heats,
            context.device() == Device::Cuda ? "" : needsGpu};
}

} // namespace

const Solver& raceSolver()
{
    static const Solver solver{&raceKind(), solve, estimate};
    return solver;
}

} // namespace trigon::histogram
