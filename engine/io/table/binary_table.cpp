#include "io/table/binary_table.hpp"

#include "core/text.hpp"
#include "io/table/text_number.hpp"
#include "io/text_encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace trigon::io {

BinaryTable::BinaryTable(const std::filesystem::path& file, std::string format)
    : layout_{file, std::move(format)}
{
}

void BinaryTable::addColumn(ColumnInfo column, std::size_t rows)
{
    column.name = decodeText(std::move(column.name)).text;
    layout_.columns.push_back(std::move(column));
    lengths_.push_back(rows);
}

void BinaryTable::refuse(std::string_view problem) const
{
    throw InputError(fmt::format("{}: {}", layout_.fileName(), problem));
}

void BinaryTable::requireBytes(std::size_t rows, double needed, std::size_t present) const
{
    if (needed > static_cast<double>(present)) {
        refuse(fmt::format("its header claims {} rows, which take {}, but the file has {}. It is "
                           "cut short or damaged.",
                           formatCount(rows), formatBytes(needed), formatBytes(present)));
    }
}

std::size_t BinaryTable::commonLength(const std::vector<ColumnNeed>& needs) const
{
    std::optional<std::size_t> first;
    for (std::size_t column = 0; column < needs.size(); ++column) {
        if (!needs[column].reals && !needs[column].integers) {
            continue;
        }
        if (layout_.columns[column].type == ColumnType::Text) {
            refuse(fmt::format("column {} does not hold one number a row. Choose another.",
                               layout_.label(column)));
        }
        first = first.value_or(column);
        if (lengths_[column] != lengths_[*first]) {
            refuse(fmt::format("column {} has {} rows, but column {} has {}. Choose columns of "
                               "one table.",
                               layout_.label(column), lengths_[column], layout_.label(*first),
                               lengths_[*first]));
        }
    }
    return first ? lengths_[*first] : 0;
}

void BinaryTable::readWholeNumbers(std::size_t column, std::size_t firstRow,
                                   std::span<std::int64_t> values)
{
    if (layout_.columns[column].type == ColumnType::Integer) {
        readIntegers(column, firstRow, values);
        return;
    }
    std::vector<double> reals(values.size());
    readReals(column, firstRow, reals);
    for (std::size_t i = 0; i < reals.size(); ++i) {
        const auto whole = wholeNumber(reals[i]);
        if (!whole) {
            refuse(fmt::format("in row {}, column {} is {}, which is no whole number.",
                               firstRow + i + 1, layout_.label(column), reals[i]));
        }
        values[i] = *whole;
    }
}

FileRows BinaryTable::read(const std::vector<ColumnNeed>& needs, Sink& sink)
{
    FileRows rows;
    rows.allocate(layout_, needs, commonLength(needs));
    const std::size_t step = rowsAtOnce();
    for (std::size_t first = 0; first < rows.count; first += step) {
        const std::size_t count = std::min(step, rows.count - first);
        for (std::size_t column = 0; column < needs.size(); ++column) {
            ColumnValues& values = rows.columns[column];
            if (needs[column].reals) {
                sink.throwIfCancelled();
                readReals(column, first, std::span(values.reals).subspan(first, count));
            }
            if (needs[column].integers) {
                sink.throwIfCancelled();
                readWholeNumbers(column, first, std::span(values.integers).subspan(first, count));
            }
        }
        sink.progress(static_cast<double>(first + count) / static_cast<double>(rows.count));
    }
    return rows;
}

std::string BinaryTable::previewCell(std::size_t column, std::size_t row)
{
    if (row >= lengths_[column]) {
        return {};
    }
    if (layout_.columns[column].type == ColumnType::Text) {
        return decodeText(readText(column, row)).text;
    }
    double real = 0;
    readReals(column, row, {&real, 1});
    if (layout_.columns[column].type == ColumnType::Integer && std::abs(real) >= 1e9) {
        std::int64_t integer = 0;
        readIntegers(column, row, {&integer, 1});
        return std::to_string(integer);
    }
    return fmt::format("{:.9g}", real);
}

Value BinaryTable::inspect(std::size_t previewRows, Sink& sink)
{
    // The datasets of an HDF5 file may differ in length; the commonest is taken for the table's.
    std::map<std::size_t, std::size_t> columnsOfLength;
    std::size_t rows = 0;
    for (const std::size_t length : lengths_) {
        const std::size_t columns = ++columnsOfLength[length];
        rows = columns > columnsOfLength[rows] ? length : rows;
    }
    Value preview = Value::List{};
    for (std::size_t row = 0; row < std::min(rows, previewRows); ++row) {
        sink.throwIfCancelled();
        Value::List cells;
        for (std::size_t column = 0; column < lengths_.size(); ++column) {
            cells.emplace_back(previewCell(column, row));
        }
        preview.append(std::move(cells));
    }
    return Value::Table{{"rows", rows}, {"preview", preview}};
}

std::string elementName(std::string_view name, std::size_t element)
{
    return fmt::format("{}[{}]", name, element);
}

} // namespace trigon::io
