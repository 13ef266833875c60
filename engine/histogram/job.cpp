#include "histogram/job.hpp"

#include <fmt/format.h>

namespace trigon::histogram {
namespace {

void checkColumns(const HistogramJob& job)
{
    if (job.axes.empty() || job.axes.size() > mostAxes) {
        throw InputError("axes",
                         fmt::format("takes 1 to {} axes, not {}.", mostAxes, job.axes.size()));
    }
    const std::vector<std::string> roles{"x", "y", "z"};
    std::size_t binned = 0;
    for (const auto& [role, factors] : job.data.columns.entries) {
        if (role == "weight") {
            if (job.weight) {
                throw InputError("weight", "is given in data.columns too. Keep one of them.");
            }
        } else if (role.empty() ||
                   std::count(roles.begin(), roles.begin() + std::ssize(job.axes), role) > 0) {
            ++binned;
        } else {
            throw InputError("data.columns",
                             fmt::format("no axis has the role \"{}\". The axes are x, y and z in "
                                         "turn, and this job has {}.",
                                         role, job.axes.size()));
        }
    }
    if (binned != 0 && binned != job.axes.size()) {
        throw InputError("data.columns",
                         fmt::format("the number of columns ({}) differs from the number of axes "
                                     "({}). Give one column for each axis.",
                                     binned, job.axes.size()));
    }
}

void checkBlockSize(const HistogramJob& job)
{
    if (job.blockSize.value_or(0) % 32 != 0) {
        throw InputError("block_size", "must be a multiple of 32, the threads of a warp.");
    }
}

} // namespace

Choices<Strategy> choices(Strategy /*tag*/)
{
    return {{Strategy::Auto, "auto", "Fastest in a trial"},
            {Strategy::Global, "global", "Global"},
            {Strategy::Shared, "shared", "Shared"},
            {Strategy::Hybrid, "hybrid", "Hybrid"},
            {Strategy::Warp, "warp", "Warp"}};
}

void describe(Schema<HistogramJob>& schema)
{
    using Keys = HistogramJob;
    schema.add("data", &Keys::data, "Data")
        .required()
        .editor("binned_table")
        .help("Its columns are one for each axis: the first ones unless given.");
    schema.add("axes", &Keys::axes, "Axes")
        .required()
        .editor("binned_axes")
        .help("One to three. Every bin is half-open, the last one too.");
    schema.add("weight", &Keys::weight, "Weight")
        .help("A column, or arithmetic on columns. Weights may be negative or zero.");
    schema.add("cuts", &Keys::cuts, "Cuts").help("Only rows with min <= value < max are binned.");
    schema.add("strategy", &Keys::strategy, "Strategy")
        .group("On a GPU")
        .help("How the threads share the counters. The counts do not depend on it.");
    schema.add("block_size", &Keys::blockSize, "Block size")
        .group("On a GPU")
        .range(32, 1024)
        .help("Threads in a block, a multiple of 32. Tuned unless given.");
    schema.add("grid_size", &Keys::gridSize, "Grid size")
        .group("On a GPU")
        .atLeast(1)
        .help("Blocks in a launch. Tuned unless given.");
    schema.check(checkColumns);
    schema.check(checkBlockSize);
}

const JobKind& histogramKind()
{
    static const JobKind kind =
        declareJob<HistogramJob>("histogram", "A histogram of one to three columns of a table", R"(
axes = [{ min = 0.0, max = 1.0, count = 50 }]

[data]
file = "table.csv"
)");
    return kind;
}

} // namespace trigon::histogram
