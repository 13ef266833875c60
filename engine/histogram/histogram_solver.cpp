#include "core/ranks.hpp"
#include "core/work_loop.hpp"
#include "histogram/columns.hpp"
#include "histogram/counter.hpp"
#include "histogram/solvers.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace trigon::histogram {
namespace {

/// Larger histograms get no frames, and no trial for their estimate.
constexpr int mostQuickCells = 1 << 22;

LaunchWishes wishesOf(const HistogramJob& job)
{
    return {job.strategy, job.blockSize, job.gridSize};
}

/// Lets the ranks share the rows.
void dealAmongRanks(Work& work, Histogram& total, RowCounter& counter)
{
    work.takeSums = [&] {
        counter.emptyInto(total);
        Histogram held = std::exchange(total, Histogram(total.counts.size(), total.weighted()));
        Frame frame;
        frame.put("counts", Array(std::move(held.counts)));
        frame.put("sums", Array(std::move(held.sums)));
        return frame;
    };
    work.addSums = [&](const Frame& frame) {
        std::ranges::transform(total.counts, frame.at("counts").values<std::int64_t>(),
                               total.counts.begin(), std::plus());
        std::ranges::transform(total.sums, frame.at("sums").values<double>(), total.sums.begin(),
                               std::plus());
    };
}

/// Empty on all ranks but the leader.
Frame countColumns(const HistogramJob& job, const Columns& columns, Context& context)
{
    context.sink().phase("Binning");
    const Stopwatch clock;
    const CellGrid grid(job.axes, columns.weighted);
    const Rows rows = columns.rows();
    const std::unique_ptr<RowCounter> counter = makeCounter(grid, rows, wishesOf(job), context);
    Histogram total(grid.places(), grid.weighted());

    const auto picture = [&](std::int64_t done) {
        counter->emptyInto(total);
        Frame frame = grid.unpack(total);
        frame.put("n_rows", Array::scalar(done + columns.rowsCut, "rows"));
        frame.put("n_cut", Array::scalar(columns.rowsCut, "rows"));
        for (std::size_t i = 0; i < columns.names.size(); ++i) {
            const std::string owner = i < job.axes.size() ? fmt::format("edges_{}", i) : "sum_w";
            frame.attributes.set(owner + "/column", columns.names[i]);
        }
        return frame;
    };
    Work work{.items = rows.count, .granule = counter->granule()};
    work.process = [&](std::int64_t first, std::int64_t last) { counter->add(first, last); };
    if (grid.cells() <= mostQuickCells) {
        work.snapshot = picture;
    }
    dealAmongRanks(work, total, *counter);
    runWork(work, context);
    if (!context.ranks().leads()) {
        return {};
    }

    Frame result = picture(rows.count);
    result.merge(counter->stats(), "stats");
    result.put("stats/rows_per_second",
               Array::scalar(static_cast<double>(rows.count) / clock.seconds(), "1/s"));
    return result;
}

void solve(const Job& job, Context& context)
{
    const auto keys = job.read<HistogramJob>();
    CellGrid::requireRoom(keys.axes, isWeighted(keys));
    std::shared_ptr<const Columns> columns = loadColumns(keys, context);
    context.write(countColumns(keys, *columns, context));
    // The result is complete. Freeing the table, which is as slow as binning it, undoes its
    // reading.
    context.fileIo([&] { columns.reset(); });
}

Estimate estimate(const Job& job, Context& context)
{
    constexpr std::int64_t mostTrialRows = 1 << 20;
    constexpr double secondsPerByte = 1e-9; // of clearing, merging and unpacking
    const auto keys = job.read<HistogramJob>();
    const double gridBytes = CellGrid::requireRoom(keys.axes, isWeighted(keys));
    const std::shared_ptr<const Columns> columns = loadColumns(keys, context);
    const CellGrid grid(keys.axes, columns->weighted);

    Rows rows = columns->rows();
    const auto allRows = static_cast<double>(rows.count);
    rows.count = std::min(rows.count, mostTrialRows);
    double secondsPerRow = 2e-8; // a miss in every cache
    if (rows.count > 0 && grid.cells() <= mostQuickCells) {
        const std::unique_ptr<RowCounter> counter =
            makeCounter(grid, rows, wishesOf(keys), context);
        const Stopwatch trial;
        counter->add(0, rows.count);
        secondsPerRow = trial.seconds() / static_cast<double>(rows.count);
    }
    const double seconds = allRows * secondsPerRow + gridBytes * secondsPerByte;
    return {seconds / 2, 2 * seconds, gridBytes + static_cast<double>(columns->bytes()),
            grid.cells() * (grid.weighted() ? 32.0 : 16.0)};
}

/// Its ends are round numbers, and the top one lies above every finite value.
Axis axisAround(const std::vector<double>& values, int bins)
{
    constexpr double largest = std::numeric_limits<double>::max() / 4;
    double low = largest;
    double high = -largest;
    for (const double value : values) {
        if (std::abs(value) < largest) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    if (low > high) {
        return Axis::linear(0, 1, bins);
    }
    const double narrowest = std::max(std::abs(low) * 1e-12 * bins, 1e-200);
    const double range = low == high ? std::max(1.0, narrowest) : std::max(high - low, narrowest);
    const double digits = std::floor(std::log10(range)) - 1;
    const double power = std::pow(10, std::abs(digits));
    // Dividing by a power of ten, rather than multiplying by its inverse, gives decimal ends.
    const auto end = [&](double steps) { return digits < 0 ? steps / power : steps * power; };
    double first = std::floor(low / end(1));
    double last = std::floor((low + range) / end(1));
    while (end(first) > low) {
        --first;
    }
    while (end(last) <= high) {
        ++last;
    }
    return Axis::linear(end(first), end(last), bins);
}

Frame answerFitted(const Job& job, const Value& /*arguments*/, Context& context)
{
    auto keys = job.read<HistogramJob>();
    const std::shared_ptr<const Columns> columns = loadColumns(keys, context);
    for (std::size_t axis = 0; axis < keys.axes.size(); ++axis) {
        keys.axes[axis] = axisAround(columns->values[axis], keys.axes[axis].size());
    }
    return countColumns(keys, *columns, context);
}

} // namespace

const Solver& histogramSolver()
{
    static const Solver solver{.kind = &histogramKind(),
                               .solve = solve,
                               .estimate = estimate,
                               .questions = {{fittedQuestion, answerFitted}},
                               .sharesWork = true};
    return solver;
}

} // namespace trigon::histogram
