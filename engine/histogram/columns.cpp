#include "histogram/columns.hpp"

#include "io/table/column_formula.hpp"
#include "io/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::histogram {
namespace {

constexpr std::array<const char*, mostAxes> axisRoles{"x", "y", "z"};

/// The job's columns by role, with its weight and cuts among the table's own keys.
io::TableSource sourceOf(const HistogramJob& job)
{
    io::TableSource source = job.data;
    auto& entries = source.columns.entries;
    for (std::size_t axis = 0; !job.data.columns.byRole() && axis < entries.size(); ++axis) {
        entries[axis].role = axisRoles.at(axis);
    }
    if (job.weight) {
        entries.push_back({"weight", {*job.weight}});
    }
    source.cuts.insert(source.cuts.end(), job.cuts.begin(), job.cuts.end());
    return source;
}

/// The reader would refuse the same, but without saying which key is at fault.
void requireColumns(const std::vector<io::ColumnRef>& factors, const io::TableLayout& layout,
                    const std::string& key, const std::string& purpose = "")
{
    try {
        static_cast<void>(io::ColumnFormula(factors, layout));
    } catch (const InputError& error) {
        throw InputError(key, purpose + error.reason());
    }
}

std::vector<io::ColumnRequest> chooseColumns(const HistogramJob& job, const io::ColumnMap& given,
                                             const io::TableLayout& layout)
{
    const auto find = [&](std::string_view role) {
        return std::ranges::find(given.entries, role, &io::ColumnMap::Entry::role);
    };
    std::vector<io::ColumnRequest> requests;
    for (std::size_t axis = 0; axis < job.axes.size(); ++axis) {
        const auto entry = find(axisRoles.at(axis));
        const bool named = entry != given.entries.end();
        if (!named && !layout.ordered) {
            throw InputError("data.columns",
                             fmt::format("is required, since the columns of {} have no order.",
                                         layout.fileName()));
        }
        requests.push_back(
            {axisRoles.at(axis), named ? entry->factors : std::vector<io::ColumnRef>{axis}});
        requireColumns(requests.back().factors, layout, "data.columns",
                       fmt::format("for axis {}, ", axis));
    }
    if (const auto entry = find("weight"); entry != given.entries.end()) {
        requireColumns(entry->factors, layout, job.weight ? "weight" : "data.columns");
        requests.push_back({"weight", entry->factors});
    }
    for (const auto& [key, cuts] : {std::pair{"cuts", &job.cuts}, {"data.cuts", &job.data.cuts}}) {
        for (std::size_t i = 0; i < cuts->size(); ++i) {
            requireColumns({(*cuts)[i].column}, layout, fmt::format("{}.{}.column", key, i));
        }
    }
    return requests;
}

std::string nameOf(const io::Table::Column& column)
{
    const std::string& label = column.label;
    if (!label.empty() && label.find_first_not_of("0123456789") == std::string::npos) {
        return "column " + label;
    }
    const bool quoted = label.starts_with('"') && label.find('"', 1) == label.size() - 1;
    return quoted ? label.substr(1, label.size() - 2) : label;
}

Columns readColumns(const HistogramJob& job, const io::TableSource& source, Sink& sink)
{
    io::Table table = io::readTable(
        source,
        [&](const io::TableLayout& layout) { return chooseColumns(job, source.columns, layout); },
        sink);
    Columns columns{.weighted = isWeighted(job),
                    .rowsCut = static_cast<std::int64_t>(table.rowsCut)};
    table.columns.resize(job.axes.size() + (columns.weighted ? 1 : 0)); // blank files give none
    for (io::Table::Column& column : table.columns) {
        columns.values.push_back(std::move(column.reals));
        columns.names.push_back(nameOf(column));
    }
    return columns;
}

} // namespace

Rows Columns::rows() const
{
    Rows rows{std::ssize(values.front())};
    for (const std::vector<double>& column : values) {
        rows.columns.push_back(column.data());
    }
    if (weighted) {
        rows.weights = rows.columns.back();
        rows.columns.pop_back();
    }
    return rows;
}

bool isWeighted(const HistogramJob& job)
{
    return job.weight ||
           std::ranges::count(job.data.columns.entries, "weight", &io::ColumnMap::Entry::role) > 0;
}

std::shared_ptr<const Columns> loadColumns(const HistogramJob& job, Context& context)
{
    const io::TableSource source = sourceOf(job);
    for (const std::filesystem::path& file : source.files) {
        context.noteInput(file);
    }
    return context.cache().obtain<Columns>(
        fmt::format("{} axes, {}", job.axes.size(), source.stamp()),
        [&] { return context.fileIo([&] { return readColumns(job, source, context.sink()); }); });
}

} // namespace trigon::histogram
