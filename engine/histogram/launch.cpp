#include "histogram/launch.hpp"

#include "histogram/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace trigon::histogram {
namespace {

constexpr int threadsPerMultiprocessor = 2048;

LaunchShape shapeOf(const Launch& launch)
{
    return {launch.blockSize, launch.gridSize, static_cast<int>(launch.strategy)};
}

Launch launchOf(const LaunchShape& shape)
{
    return {static_cast<Strategy>(shape.variant), shape.threads, shape.items};
}

/// A winner among a few candidates says nothing about the others, so they are part of the name.
std::string nameOf(const LaunchProblem& problem, const std::vector<Launch>& candidates)
{
    const Launch& first = candidates.front();
    return fmt::format("histogram of a {}{}, 4^{} rows, 2^{} places, {}; {} ways from {} {}x{}",
                       problem.weighted ? "weighted " : "", problem.source,
                       std::ilogb(problem.rows + 1) / 2, std::ilogb(problem.places),
                       problem.character, candidates.size(), choiceName(first.strategy),
                       first.gridSize, first.blockSize);
}

/// The least time among the trials that `counts` accepts; infinity if there is none.
template <typename Filter>
double fastest(const TunedLaunch& tuned, Filter counts)
{
    double least = std::numeric_limits<double>::infinity();
    for (const auto& [launch, seconds] : tuned.trials) {
        least = counts(launch) ? std::min(least, seconds) : least;
    }
    return least;
}

} // namespace

PlaceSample::PlaceSample(std::vector<int> places) : sorted_(std::move(places))
{
    for (std::size_t i = 1; i < sorted_.size(); i += 2) {
        equalNeighbours_ += sorted_[i - 1] == sorted_[i] ? 1 : 0;
    }
    std::ranges::sort(sorted_);
}

int PlaceSample::busiestStart(int size, int all) const
{
    int start = 0;
    std::ptrdiff_t most = 0;
    auto end = sorted_.begin();
    for (auto first = sorted_.begin(); first != sorted_.end(); ++first) {
        end = std::find_if(end, sorted_.end(), [&](int place) { return place - *first >= size; });
        if (end - first > most) {
            most = end - first;
            start = *first - (size - 1 - (*(end - 1) - *first)) / 2; // the slack goes to both sides
        }
    }
    return std::clamp(start, 0, all - size);
}

std::string PlaceSample::character() const
{
    std::ptrdiff_t tallest = 0;
    for (auto first = sorted_.begin(); first != sorted_.end();) {
        const auto end = std::upper_bound(first, sorted_.end(), *first);
        tallest = std::max(tallest, end - first);
        first = end;
    }
    const auto grade = [](std::ptrdiff_t part, std::ptrdiff_t whole) {
        return 4 * part > whole ? "high" : 40 * part > whole ? "some" : "low";
    };
    return fmt::format("peak {}, runs {}", grade(tallest, std::ssize(sorted_)),
                       grade(equalNeighbours_, std::ssize(sorted_) / 2));
}

std::size_t sharedBytesFor(int places, bool weighted)
{
    return static_cast<std::size_t>(places) * (bytesPerCounter + (weighted ? sizeof(double) : 0));
}

std::size_t sharedBytesWithin(const Launch& launch, const Gpu& gpu)
{
    constexpr int mostResident = 8;
    const int resident = std::min({1 + (launch.gridSize - 1) / gpu.multiprocessors,
                                   threadsPerMultiprocessor / launch.blockSize, mostResident});
    const std::size_t reserved = gpu.sharedBytesPerMultiprocessor - gpu.sharedBytesPerBlock;
    constexpr std::size_t mostReserved = 1024;
    return std::min(gpu.sharedBytesPerBlock,
                    gpu.sharedBytesPerMultiprocessor / resident - std::min(reserved, mostReserved));
}

std::vector<Launch> launchCandidates(const LaunchWishes& wishes, bool fits, const Gpu& gpu)
{
    const Strategy privatised = fits ? Strategy::Shared : Strategy::Hybrid;
    std::vector strategies{wishes.strategy == Strategy::Shared ? privatised : wishes.strategy};
    if (wishes.strategy == Strategy::Auto) {
        // Where all fits, `hybrid` is `shared` by another name.
        strategies = {privatised, Strategy::Global, Strategy::Warp};
    }
    std::vector<Launch> candidates;
    for (const int residentThreads : {1024, 2048, 512, 256, 128}) {
        for (int blocks = 1; blocks <= 8; blocks *= 2) {
            const int threads = residentThreads / blocks;
            for (const Strategy strategy : strategies) {
                const Launch launch{strategy, wishes.blockSize.value_or(threads),
                                    wishes.gridSize.value_or(blocks * gpu.multiprocessors)};
                if (threads >= 128 && threads <= 1024 &&
                    std::ranges::count(candidates, launch) == 0) {
                    candidates.push_back(launch);
                }
            }
        }
    }
    return candidates;
}

Frame TunedLaunch::stats() const
{
    Frame stats;
    stats.attributes.set("strategy", choiceName(launch.strategy));
    stats.put("block_size", Array::scalar<std::int64_t>(launch.blockSize, "threads"));
    stats.put("grid_size", Array::scalar<std::int64_t>(launch.gridSize, "blocks"));
    for (const Strategy strategy : gpuStrategies) {
        std::vector<double> table;
        for (const auto& [tried, seconds] : trials) {
            if (tried.strategy == strategy) {
                table.insert(table.end(), {1.0 * tried.blockSize, 1.0 * tried.gridSize, seconds});
            }
        }
        const Array::Shape shape{table.size() / 3, 3};
        stats.put("trials/" + choiceName(strategy),
                  {std::move(table), shape, "threads, blocks, s"});
    }
    return stats;
}

TunedLaunch tuneLaunch(Tuner& tuner, const LaunchProblem& problem,
                       const std::vector<Launch>& candidates, double budgetSeconds,
                       const std::function<double(const Launch&)>& secondsOf)
{
    constexpr double secondsBetweenTrials = 15e-6;
    constexpr double hopelessRatio = 4;

    TunedLaunch tuned;
    Tuner::Trial trial = [&](const LaunchShape& shape) {
        const Launch launch = launchOf(shape);
        const double ofStrategy =
            fastest(tuned, [&](const Launch& tried) { return tried.strategy == launch.strategy; });
        const bool hopeless =
            std::isfinite(ofStrategy) &&
            ofStrategy > hopelessRatio * fastest(tuned, [](const Launch&) { return true; });
        if (budgetSeconds > 0 && !hopeless) {
            budgetSeconds -=
                tuned.trials.emplace_back(launch, secondsOf(launch)).second + secondsBetweenTrials;
        }
        return fastest(tuned, [&](const Launch& tried) { return tried == launch; });
    };
    if (budgetSeconds <= 0 || candidates.size() == 1) {
        trial = nullptr;
    }
    std::vector<LaunchShape> shapes;
    std::ranges::transform(candidates, std::back_inserter(shapes), shapeOf);
    tuned.launch = launchOf(tuner.best(nameOf(problem, candidates), shapes, trial));
    return tuned;
}

} // namespace trigon::histogram
