#include "search/inputs.hpp"

#include "core/context.hpp"
#include "search/input_columns.hpp"

#include <fmt/format.h>

namespace trigon::search {
namespace {

/// Fewer rows are checked faster than threads start.
constexpr std::int64_t rowsWorthThreads = 200'000;

io::Table read(const io::TableSource& source, const std::string& key,
               const io::ColumnChooser& choose, Context& context)
{
    try {
        return context.fileIo([&] { return io::readTable(source, choose, context.sink()); });
    } catch (const InputError& error) {
        throw error.under(key);
    }
}

/// Refuses the first row that `isBad`, in the words of `reason`.
template <typename IsBad, typename Reason>
void refuseAny(const io::Table& table, const std::string& key, IsBad isBad, Reason reason)
{
    const auto rows = static_cast<std::int64_t>(table.rows);
    std::int64_t first = rows;
#pragma omp parallel for reduction(min : first) if (rows > rowsWorthThreads)
    for (std::int64_t row = 0; row < rows; ++row) {
        if (isBad(row)) {
            first = std::min(first, row);
        }
    }
    if (first < rows) {
        throw InputError(key, fmt::format("{}: {}. Mend or remove data row {}, counted from 0.",
                                          table.locate(first), reason(first),
                                          table.origins.empty() ? first : table.origins[first]));
    }
}

void requireNumbers(const io::Table& table, const std::string& key, bool mayBeInfinite)
{
    for (const io::Table::Column& column : table.columns) {
        const double* values = column.reals.data();
        const auto isBad = [=](std::int64_t row) {
            return mayBeInfinite ? std::isnan(values[row]) : !std::isfinite(values[row]);
        };
        refuseAny(table, key, isBad, [&](std::int64_t row) {
            return fmt::format("column {} is {}", column.label,
                               std::isnan(values[row]) ? "NaN, not a finite number" : "not finite");
        });
    }
}

/// Returns how many rows lay outside [0, side) in their first `dimensions` columns.
std::int64_t wrap(io::Table& table, int dimensions, double side)
{
    const auto rows = static_cast<std::int64_t>(table.rows);
    std::int64_t moved = 0;
#pragma omp parallel for reduction(+ : moved) if (rows > rowsWorthThreads)
    for (std::int64_t row = 0; row < rows; ++row) {
        bool outside = false;
        for (int axis = 0; axis < dimensions; ++axis) {
            if (double& value = table.columns[axis].reals[row]; value < 0 || value >= side) {
                value = wrappedInto(side, value);
                outside = true;
            }
        }
        moved += outside ? 1 : 0;
    }
    return moved;
}

Queries queriesOf(const QueryJob& job, const Columns& columns)
{
    const double side = job.box.value_or(0);
    return {columns,
            job.shape,
            job.boundary,
            !job.size(),
            job.size().value_or(0),
            Space{{side, side, side}}};
}

void checkSizes(const io::Table& table, const std::string& key, const Queries& queries)
{
    if (queries.shape == Shape::Ball) {
        refuseAny(
            table, key, [&](std::int64_t row) { return queries.radius(row) < 0; },
            [&](std::int64_t row) {
                return fmt::format("the radius is negative ({})", queries.radius(row));
            });
        return;
    }
    const double side = queries.space.period.x;
    for (int axis = 0; axis < queries.columns.dimensions; ++axis) {
        const auto low = [&](std::int64_t row) { return queries.limits(row).low[axis]; };
        const auto high = [&](std::int64_t row) { return queries.limits(row).high[axis]; };
        const auto isBad = [&](std::int64_t row) {
            return low(row) > high(row) ||
                   (side > 0 && (low(row) < -side || high(row) >= 2 * side));
        };
        refuseAny(table, key, isBad, [&](std::int64_t row) {
            const char name = static_cast<char>('x' + axis);
            return low(row) > high(row)
                       ? fmt::format("the lower bound in {} is above the upper one (lo > hi: {} > "
                                     "{}); all lower bounds come before the upper ones",
                                     name, low(row), high(row))
                       : fmt::format("the bounds in {}, {} to {}, reach outside [-L, 2L) of the "
                                     "periodic box, L = {}",
                                     name, low(row), high(row), side);
        });
    }
}

/// Takes the columns out of the table, which can still locate rows.
Rows takeRows(io::Table& table, int dimensions, std::string identity)
{
    Rows rows{.size = static_cast<std::int64_t>(table.rows),
              .dimensions = dimensions,
              .origins = table.origins,
              .identity = std::move(identity)};
    for (io::Table::Column& column : table.columns) {
        rows.columns.push_back(std::move(column.reals));
    }
    return rows;
}

std::string identityOf(const io::TableSource& source, const QueryJob& job, Context& context)
{
    for (const std::filesystem::path& file : source.files) {
        context.noteInput(file);
    }
    return fmt::format("{} box {}", source.stamp(), job.box.value_or(0));
}

std::shared_ptr<const Rows> loadQueries(const QueryJob& job, int dimensions, Context& context)
{
    const std::string identity =
        fmt::format("{} {}D {} {}", identityOf(*job.queries, job, context), dimensions,
                    choiceName(job.shape), job.size().value_or(-1));
    return context.cache().obtain<Rows>(identity, [&] {
        const auto choose = [&](const io::TableLayout& layout) {
            return queryColumns(job, dimensions, layout);
        };
        io::Table table = read(*job.queries, "queries", choose, context);
        const bool hasBounds = job.shape == Shape::Box && !job.size();
        const int columns = static_cast<int>(table.columns.size());
        const int axes = hasBounds ? columns / 2 : std::max(0, columns - (job.size() ? 0 : 1));
        requireNumbers(table, "queries", hasBounds);
        if (job.box && !hasBounds) {
            wrap(table, axes, *job.box);
        }
        Rows rows = takeRows(table, axes, identity);
        checkSizes(table, "queries", queriesOf(job, rows.view()));
        return rows;
    });
}

} // namespace

Columns Rows::view() const
{
    Columns view{.dimensions = std::max(dimensions, 2)};
    std::ranges::transform(columns, view.values.begin(),
                           [](const std::vector<double>& column) { return column.data(); });
    return view;
}

std::vector<Vec3d> Rows::positions() const
{
    const Columns from = view();
    std::vector<Vec3d> points;
    points.reserve(size);
    for (std::int64_t row = 0; row < size; ++row) {
        points.push_back(from.vector(row));
    }
    return points;
}

std::shared_ptr<const Rows> loadPoints(const QueryJob& job, Context& context)
{
    // Only boxes wider than the periodic box can reach too far; they are checked on every reading.
    const bool mayOverreach = !job.queries && job.box && job.halfWidth >= 0.99 * *job.box;
    const std::string identity = fmt::format("{} points {}", identityOf(job.data, job, context),
                                             mayOverreach ? *job.halfWidth : 0);
    return context.cache().obtain<Rows>(identity, [&] {
        const auto choose = [&](const io::TableLayout& layout) {
            return pointColumns(job.data.columns, layout);
        };
        io::Table table = read(job.data, "data", choose, context);
        const int dimensions = static_cast<int>(table.columns.size());
        requireNumbers(table, "data", false);
        const std::int64_t wrapped = job.box ? wrap(table, dimensions, *job.box) : 0;
        Rows rows = takeRows(table, dimensions, identity);
        rows.wrapped = wrapped;
        if (mayOverreach) {
            checkSizes(table, "half_width", queriesOf(job, rows.view()));
        }
        return rows;
    });
}

Inputs loadInputs(const QueryJob& job, Context& context)
{
    const auto points = loadPoints(job, context);
    const auto queries = job.queries ? loadQueries(job, points->dimensions, context) : points;
    return {points, queries, queriesOf(job, queries->view())};
}

} // namespace trigon::search
