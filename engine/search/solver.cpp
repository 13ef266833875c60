#include "search/solver.hpp"

#include "core/memory.hpp"
#include "core/text.hpp"
#include "core/work_loop.hpp"
#include "device/gpu.hpp"
#include "search/job.hpp"
#include "search/picture.hpp"
#include "search/questions.hpp"
#include "search/searcher.hpp"

#include <fmt/format.h>

#include <future>
#include <numeric>

namespace trigon::search {
namespace {

using Numbers = std::vector<std::int64_t>;

constexpr double bytesForEachPoint = 140; // at the peak, while the CPU builds its tree
constexpr double bytesForEachQuery = 64;

double workingBytes(const Inputs& inputs)
{
    return bytesForEachPoint * static_cast<double>(inputs.points->size) +
           bytesForEachQuery * static_cast<double>(inputs.queryRows->size);
}

std::unique_ptr<Searcher> makeSearcher(const QueryJob& job, const Inputs& inputs, Context& context)
{
    context.sink().phase("Building the tree");
    if constexpr (withCuda) {
        if (context.device() == Device::Cuda) {
            return searchOnGpu(inputs, job);
        }
    }
    if (job.strategy != Strategy::Auto && job.strategy != Strategy::PerQuery) {
        context.sink().log(
            fmt::format("The CPU runs the strategy {} as per_query.", choiceName(job.strategy)));
    }
    return searchOnCpu(inputs, context);
}

void countAll(Searcher& searcher, Numbers& counts, Context& context)
{
    context.sink().phase("Counting");
    const auto process = [&](std::int64_t first, std::int64_t last) {
        searcher.count(first, std::span(counts).subspan(first, last - first));
    };
    const auto snapshot = [&](std::int64_t done) { return viewOfCounts(counts, done); };
    runWork({.items = std::ssize(counts),
             .process = process,
             .snapshot = snapshot,
             .granule = searcher.granule()},
            context);
}

void requireRoomForLists(std::int64_t matches, const Inputs& inputs, const Context& context)
{
    const double bytes = sizeof(std::int64_t) * static_cast<double>(matches);
    const std::string what = fmt::format("The lists of {} matches", formatCount(matches));
    const std::string cure = "Set output = \"counts\", or ask for less.";
    requireMemory(bytes + workingBytes(inputs), what, cure);
    if (context.resultPath().empty()) {
        return;
    }
    std::error_code unknown;
    const auto disk = space(absolute(context.resultPath()).parent_path(), unknown);
    if (!unknown && bytes > static_cast<double>(disk.available)) {
        throw InputError(fmt::format("{} would need {} of disk, and {} are free. {}", what,
                                     formatBytes(bytes),
                                     formatBytes(static_cast<double>(disk.available)), cure));
    }
}

Numbers listAll(Searcher& searcher, const Numbers& offsets, const Inputs& inputs, Context& context)
{
    requireRoomForLists(offsets.back(), inputs, context);
    context.sink().phase("Listing");
    Numbers indices(offsets.back());
    const auto process = [&](std::int64_t first, std::int64_t last) {
        searcher.list(first, std::span(offsets).subspan(first, last - first + 1), indices);
    };
    // Long lists take their time whoever finds them, so a batch starts with a few million matches.
    const std::int64_t queries = std::ssize(offsets) - 1;
    const double fitting = 4e6 * static_cast<double>(queries) / (1.0 + offsets.back());
    const auto granule = std::clamp<double>(fitting, 1, static_cast<double>(searcher.granule()));
    runWork({.items = queries, .process = process, .granule = static_cast<std::int64_t>(granule)},
            context);
    if (const auto& origins = inputs.points->origins; !origins.empty()) {
        std::ranges::transform(indices, indices.begin(), [&](auto row) { return origins[row]; });
    }
    return indices;
}

Frame statistics(const Searcher& searcher, double buildSeconds, double querySeconds)
{
    const Load load = searcher.load();
    const double imbalance = load.nodesVisited == 0
                                 ? 1
                                 : static_cast<double>(load.busiestThread) * load.threads /
                                       static_cast<double>(load.nodesVisited);
    Frame stats;
    stats.attributes.set("strategy", choiceName(searcher.strategy()));
    stats.put("build_seconds", Array::scalar(buildSeconds, "s"));
    stats.put("query_seconds", Array::scalar(querySeconds, "s"));
    stats.put("nodes_visited", Array::scalar(load.nodesVisited));
    stats.put("load_imbalance", Array::scalar(imbalance));
    return stats;
}

void solve(const Job& given, Context& context)
{
    const auto job = given.read<QueryJob>();
    const Inputs inputs = loadInputs(job, context);
    const std::int64_t queries = inputs.queryRows->size;
    requireMemory(workingBytes(inputs), "These points and queries", "Use cuts or a subsample.");
    // Fresh memory is slow to touch; a GPU builds its tree in the same time.
    auto memory =
        std::async(context.device() == Device::Cuda ? std::launch::async : std::launch::deferred,
                   [=] { return std::pair(Numbers(queries), Numbers(queries + 1)); });
    const Stopwatch clock;
    const std::unique_ptr<Searcher> searcher = makeSearcher(job, inputs, context);
    const double buildSeconds = clock.seconds();
    auto [counts, offsets] = memory.get();

    countAll(*searcher, counts, context);
    std::partial_sum(counts.begin(), counts.end(), offsets.begin() + 1);
    Frame result;
    if (job.output == Output::Indices) {
        result.put("indices", Array(listAll(*searcher, offsets, inputs, context)));
    }
    result.merge(statistics(*searcher, buildSeconds, clock.seconds() - buildSeconds), "stats");
    result.merge(viewOfCounts(counts, queries));
    result.put("stats/matches", Array::scalar(offsets.back()));
    context.sink().log(fmt::format("{} queries have {} matches; strategy {}", formatCount(queries),
                                   formatCount(offsets.back()), choiceName(searcher->strategy())));
    result.put("counts", Array(std::move(counts)));
    result.put("offsets", Array(std::move(offsets)));
    result.put("n_wrapped", Array::scalar(inputs.points->wrapped));
    if (const auto& origins = inputs.queryRows->origins; !origins.empty()) {
        result.put("query_rows", Array(Numbers(origins.begin(), origins.end())));
    }
    context.write(result);
}

/// Times a few runs of queries, spread over the table.
Estimate estimate(const Job& given, Context& context)
{
    constexpr std::int64_t runs = 8;
    constexpr double secondsForEachMatch = 1e-8;
    const auto job = given.read<QueryJob>();
    const Inputs inputs = loadInputs(job, context);
    const std::int64_t queries = inputs.queryRows->size;
    const std::unique_ptr<Searcher> searcher = makeSearcher(job, inputs, context);

    Numbers counts(std::min((queries + runs - 1) / runs,
                            std::max<std::int64_t>(searcher->granule() / 2, 128)));
    const Stopwatch clock;
    double matches = 0;
    for (std::int64_t run = 0; run < runs; ++run) {
        searcher->count(run * (queries - std::ssize(counts)) / (runs - 1), counts);
        matches += std::reduce(counts.begin(), counts.end(), 0.0);
    }
    const double scale = static_cast<double>(queries) / std::max(1.0, 1.0 * runs * counts.size());
    const double listed = job.output == Output::Indices ? scale * matches : 0;
    const double building =
        (context.device() == Device::Cuda ? 1e-8 : 2e-7) * static_cast<double>(inputs.points->size);
    const double seconds = building + scale * clock.seconds() + secondsForEachMatch * listed;
    const double stored = sizeof(std::int64_t) * (listed + 2.0 * static_cast<double>(queries));
    return {seconds / 3, 1.5 * seconds, workingBytes(inputs) + stored, stored,
            listed > 1e8 ? "With output = \"counts\" the lists are left out." : ""};
}

Frame answerPicture(const Job& job, const Value& /*arguments*/, Context& context)
{
    return pictureOf(loadInputs(job.read<QueryJob>(), context));
}

} // namespace

const Solver& querySolver()
{
    static const Solver solver{
        &queryKind(), solve, estimate, {{std::string(questions::picture), answerPicture}}};
    return solver;
}

} // namespace trigon::search
