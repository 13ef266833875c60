#include "search/solver.hpp"

#include "core/enclosure.hpp"
#include "core/memory.hpp"
#include "core/ranks.hpp"
#include "core/text.hpp"
#include "device/gpu.hpp"
#include "search/job.hpp"
#include "search/passes.hpp"
#include "search/picture.hpp"
#include "search/questions.hpp"
#include "spatial/selection.hpp"

#include <fmt/format.h>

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

/// It also does `chores`.
std::unique_ptr<Searcher> makeSearcher(const QueryJob& job, const Inputs& inputs, Context& context,
                                       const Chores& chores = {})
{
    context.sink().phase("Building the tree");
    if constexpr (withCuda) {
        if (context.device() == Device::Cuda) {
            return searchOnGpu(inputs, job, chores);
        }
    }
    if (job.strategy != Strategy::Auto && job.strategy != Strategy::PerQuery) {
        context.sink().log(
            fmt::format("The CPU runs the strategy {} as per_query.", choiceName(job.strategy)));
    }
    for (const auto& chore : chores) {
        chore();
    }
    return searchOnCpu(inputs, context);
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

Array listsOf(Searcher& searcher, const Numbers& offsets, const Inputs& inputs, Context& context)
{
    Ranks& ranks = context.ranks();
    if (ranks.leads()) {
        requireRoomForLists(offsets.back(), inputs, context);
    }
    Frame shared;
    if (ranks.size() > 1) {
        shared.put("offsets", Array(offsets));
        shared = ranks.broadcast(shared);
    }
    BulkVector<std::int64_t> indices = listAll(
        searcher, ranks.leads() ? offsets : shared.at("offsets").values<std::int64_t>(), context);
    if (const auto& origins = inputs.points->origins; !origins.empty()) {
        std::ranges::transform(indices, indices.begin(), [&](auto row) { return origins[row]; });
    }
    const Array::Shape shape{indices.size()};
    return {std::move(indices), shape, ""};
}

/// The load of all ranks together.
Frame statistics(const Searcher& searcher, Ranks& ranks)
{
    const Load load = searcher.load();
    std::array sums{load.nodesVisited, load.threads};
    Numbers busiest(ranks.size());
    busiest[ranks.rank()] = load.busiestThread;
    ranks.sum(sums);
    ranks.sum(busiest);
    const auto [visits, threads] = sums;
    const double mean = static_cast<double>(visits) / static_cast<double>(threads);
    Frame stats;
    stats.attributes.set("strategy", choiceName(searcher.strategy()));
    stats.put("nodes_visited", Array::scalar(visits));
    stats.put("threads", Array::scalar(threads));
    stats.put("load_imbalance", Array::scalar(visits == 0 ? 1 : std::ranges::max(busiest) / mean));
    return stats;
}

void solve(const Job& given, Context& context)
{
    const auto job = given.read<QueryJob>();
    const Inputs inputs = loadInputs(job, context);
    const std::int64_t queries = inputs.queryRows->size;
    requireMemory(workingBytes(inputs), "These points and queries", "Use cuts or a subsample.");
    Numbers counts;
    Numbers offsets;
    const Stopwatch clock;
    // Fresh memory is slow to touch; a GPU builds its tree in the same time.
    const std::unique_ptr<Searcher> searcher =
        makeSearcher(job, inputs, context,
                     {[&] { counts = zeros(queries); }, [&] { offsets = zeros(queries + 1); }});
    const double buildSeconds = clock.seconds();

    countAll(*searcher, counts, context);
    addUp(counts, offsets);
    Frame result;
    if (job.output == Output::Indices) {
        result.put("indices", listsOf(*searcher, offsets, inputs, context));
    }
    result.put("stats/build_seconds", Array::scalar(buildSeconds, "s"));
    result.put("stats/query_seconds", Array::scalar(clock.seconds() - buildSeconds, "s"));
    result.merge(statistics(*searcher, context.ranks()), "stats");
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

struct Positions {
    std::vector<Vec3d> points;

    [[nodiscard]] std::size_t bytes() const { return points.size() * sizeof(Vec3d); }
};

Frame answerSelect(const Job& given, const Value& arguments, Context& context)
{
    const auto job = given.read<QueryJob>();
    const auto rows = loadPoints(job, context);
    const auto positions = context.cache().obtain<Positions>(
        rows->identity, [&] { return Positions{rows->positions()}; });
    const double side = job.box.value_or(0);
    return answerSelection({positions->points, {}, {{side, side, side}}, rows->identity}, arguments,
                           context);
}

} // namespace

const Solver& querySolver()
{
    static const Solver solver{&queryKind(),
                               solve,
                               estimate,
                               {{std::string(questions::picture), answerPicture},
                                {std::string(selectQuestion), answerSelect}},
                               true};
    return solver;
}

} // namespace trigon::search
