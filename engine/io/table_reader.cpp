#include "io/table_reader.hpp"

#include "core/memory.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "io/table/column_formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace trigon::io {
namespace {

ColumnFormula bindFormula(const std::vector<ColumnRef>& factors, const TableLayout& layout,
                          const std::string& key)
{
    try {
        return {factors, layout};
    } catch (const InputError& error) {
        throw InputError(key, error.reason());
    }
}

/// `rows` must rise.
template <typename T>
void keepRows(std::vector<T>& values, const std::vector<std::size_t>& rows)
{
    if (values.empty()) {
        return;
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        values[i] = values[rows[i]];
    }
    values.resize(rows.size());
}

void keepRows(Table& table, const std::vector<std::size_t>& rows)
{
    for (Table::Column& column : table.columns) {
        keepRows(column.reals, rows);
        keepRows(column.integers, rows);
    }
    if (table.origins.empty()) {
        table.origins = rows;
    } else {
        keepRows(table.origins, rows);
    }
    table.rows = rows.size();
}

/// The requests and cuts of a job, bound to the columns of one file.
class FilePlan {
public:
    FilePlan(const TableLayout& layout, std::vector<ColumnRequest> requests,
             const std::vector<Cut>& cuts)
        : requests_(std::move(requests)), cuts_(cuts), needs_(layout.columns.size())
    {
        for (const ColumnRequest& request : requests_) {
            const auto& formula =
                formulas_.emplace_back(bindFormula(request.factors, layout, "columns"));
            if (!request.integer) {
                formula.addNeeds(needs_);
            } else if (const auto column = formula.plainColumn()) {
                needs_[*column].integers = true;
            } else {
                throw InputError("columns",
                                 fmt::format("{} takes one column, not arithmetic.", request.role));
            }
        }
        for (const Cut& cut : cuts) {
            const std::string key = fmt::format("cuts.{}.column", cutFormulas_.size());
            cutFormulas_.emplace_back(bindFormula({cut.column}, layout, key)).addNeeds(needs_);
        }
    }

    Table read(TableFile& file, Sink& sink) const
    {
        FileRows rows = file.read(needs_, sink);
        Table table{.rows = rows.count, .columns = std::vector<Table::Column>(requests_.size())};
        table.files.push_back({file.layout().fileName(), 0, std::move(rows.lines)});
        const std::vector<std::size_t> passing = passingRows(rows);
        for (std::size_t i = 0; i < requests_.size(); ++i) {
            sink.throwIfCancelled();
            table.columns[i].role = requests_[i].role;
            table.columns[i].label = formulas_[i].label();
            if (!mayTakeOver(i)) {
                table.columns[i].reals = formulas_[i].evaluate(rows);
            }
        }
        for (std::size_t i = 0; i < requests_.size(); ++i) {
            if (requests_[i].integer) {
                table.columns[i].integers = rows.columns[*formulas_[i].plainColumn()].integers;
            } else if (mayTakeOver(i)) {
                table.columns[i].reals = std::move(rows.columns[*formulas_[i].plainColumn()].reals);
            }
        }
        if (!cuts_.empty()) {
            table.rowsCut = table.rows - passing.size();
            keepRows(table, passing);
        }
        return table;
    }

private:
    /// Whether a request is for a column as it stands, and the first such for that column.
    [[nodiscard]] bool mayTakeOver(std::size_t request) const
    {
        const auto column = formulas_[request].plainColumn();
        const auto first = std::ranges::find(formulas_, column, &ColumnFormula::plainColumn);
        return requests_[request].integer || (column && &*first == &formulas_[request]);
    }

    [[nodiscard]] std::vector<std::size_t> passingRows(const FileRows& rows) const
    {
        std::vector<std::size_t> passing(cuts_.empty() ? 0 : rows.count);
        std::iota(passing.begin(), passing.end(), 0);
        for (std::size_t i = 0; i < cuts_.size(); ++i) {
            const std::vector<double> values = cutFormulas_[i].evaluate(rows);
            const Cut& cut = cuts_[i];
            std::erase_if(passing, [&](std::size_t row) {
                const double value = values[row];
                return std::isnan(value) || (cut.min && value < *cut.min) ||
                       (cut.max && value >= *cut.max);
            });
        }
        return passing;
    }

    std::vector<ColumnRequest> requests_;
    std::vector<Cut> cuts_;
    std::vector<ColumnNeed> needs_;
    std::vector<ColumnFormula> formulas_;
    std::vector<ColumnFormula> cutFormulas_;
};

std::string describeColumns(const Table& table)
{
    std::vector<std::string> parts;
    parts.reserve(table.columns.size());
    for (const Table::Column& column : table.columns) {
        parts.push_back(fmt::format("{} = {}", column.role, column.label));
    }
    return join(parts, ", ");
}

template <typename T>
void append(std::vector<T>& values, const std::vector<T>& more)
{
    values.insert(values.end(), more.begin(), more.end());
}

void appendFile(Table& table, Table part)
{
    const auto role = &Table::Column::role;
    if (!std::ranges::equal(table.columns, part.columns, {}, role, role)) {
        throw InputError("columns",
                         fmt::format("{} gives {}, but {} gives {}. Name the columns to use.",
                                     table.files[0].name, describeColumns(table),
                                     part.files[0].name, describeColumns(part)));
    }
    requireMemory(16.0 * static_cast<double>((table.rows + part.rows) * table.columns.size()),
                  "Joining these files", "List fewer, or add cuts.");
    const std::size_t rowsAbove = table.rows + table.rowsCut;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        append(table.columns[i].reals, part.columns[i].reals);
        append(table.columns[i].integers, part.columns[i].integers);
    }
    for (const std::size_t origin : part.origins) {
        table.origins.push_back(rowsAbove + origin);
    }
    table.files.push_back(std::move(part.files[0]));
    table.files.back().firstRow = rowsAbove;
    table.rows += part.rows;
    table.rowsCut += part.rowsCut;
}

/// Selection sampling (Knuth's Algorithm S): every subset is equally likely, and order is kept.
void drawSubsample(Table& table, const Subsample& subsample, Sink& sink)
{
    const auto wanted = std::min(static_cast<std::size_t>(subsample.count), table.rows);
    sink.log(fmt::format("Subsample: {} of {} rows", formatCount(wanted), formatCount(table.rows)));
    Random random(subsample.seed);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; rows.size() < wanted; ++row) {
        if (random.below(table.rows - row) < wanted - rows.size()) {
            rows.push_back(row);
        }
    }
    keepRows(table, rows);
}

} // namespace

const Table::Column* Table::find(std::string_view role) const
{
    const auto column = std::ranges::find(columns, role, &Column::role);
    return column == columns.end() ? nullptr : &*column;
}

std::string Table::locate(std::size_t row) const
{
    row = origins.empty() ? row : origins[row];
    const File& file = *std::prev(std::ranges::upper_bound(files, row, {}, &File::firstRow));
    row -= file.firstRow;
    if (file.lines.empty()) {
        return fmt::format("{}, row {}", file.name, row + 1);
    }
    const LineRun& run = *std::prev(std::ranges::upper_bound(file.lines, row, {}, &LineRun::row));
    return fmt::format("{}:{}", file.name, run.line + row - run.row);
}

Table readTable(const TableSource& source, const ColumnChooser& choose, Sink& sink)
{
    Table table;
    for (const std::filesystem::path& path : source.files) {
        const std::string name = path.filename().string();
        sink.phase("Reading " + name);
        const std::unique_ptr<TableFile> file = openTable(path, sink, source.lengthUnit);
        const TableLayout& layout = file->layout();
        if (layout.columns.empty()) {
            sink.warning(name + " is empty.");
            continue;
        }
        Table part = FilePlan(layout, choose(layout), source.cuts).read(*file, sink);
        sink.log(fmt::format(
            "{}: {} rows{}; {}", name, formatCount(part.rows + part.rowsCut),
            source.cuts.empty() ? "" : fmt::format(", {} after the cuts", formatCount(part.rows)),
            describeColumns(part)));
        if (part.rows == 0) {
            sink.warning(name + (part.rowsCut > 0 ? ": no row passes the cuts." : " has no rows."));
        }
        if (table.files.empty()) {
            table = std::move(part);
        } else {
            appendFile(table, std::move(part));
        }
    }
    if (source.subsample) {
        drawSubsample(table, *source.subsample, sink);
    }
    return table;
}

} // namespace trigon::io
