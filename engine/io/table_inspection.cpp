#include "io/table_inspection.hpp"

#include "io/file_content.hpp"
#include "io/table/column_names.hpp"

#include <array>

namespace trigon::io {
namespace {

/// A column's name if that finds it again, and otherwise its index.
Value reference(const TableLayout& layout, std::size_t column)
{
    const std::string& name = layout.columns[column].name;
    const bool unique = std::ranges::count(layout.columns, name, &ColumnInfo::name) == 1;
    return unique && !name.empty() ? Value(name) : Value(column);
}

/// The roles that the names give; without such names, the first three columns of numbers.
Value likelyRoles(const TableLayout& layout)
{
    Value roles = Value::Table{};
    try {
        for (const auto& [role, factors] : guessRoles(layout).entries) {
            roles.set(role, reference(layout, std::get<std::size_t>(factors.front())));
        }
    } catch (const InputError&) { // several catalogs in one file: the user must choose
        return roles;
    }
    if (!roles.table().empty() || !layout.ordered) {
        return roles;
    }
    std::vector<std::size_t> numeric;
    for (std::size_t column = 0; column < layout.columns.size(); ++column) {
        if (layout.columns[column].type != ColumnType::Text) {
            numeric.push_back(column);
        }
    }
    const auto names = numeric.size() == 2 ? std::vector{"ra", "dec"} : std::vector{"x", "y", "z"};
    for (std::size_t i = 0; i < names.size() && numeric.size() > 1; ++i) {
        roles.set(names[i], reference(layout, numeric[i]));
    }
    return roles;
}

} // namespace

Value inspectTable(const std::filesystem::path& file, Sink& sink, std::size_t previewRows)
{
    constexpr std::array typeNames{"integer", "real", "text"};
    sink.phase("Reading " + file.filename().string());
    // A snapshot without units is shown with its own numbers; a job will ask for the unit.
    const std::unique_ptr<TableFile> table = openTable(file, sink, LengthUnit::MpcOverH);
    const TableLayout& layout = table->layout();

    Value report = Value::Table{{"format", layout.format}};
    report.set("gzipped", isGzipped(file) ? Value(true) : Value());
    report.set("box", layout.box ? Value(*layout.box) : Value());
    const Value details = table->inspect(previewRows, sink);
    for (const auto& [key, value] : details.table()) {
        report.set(key, value);
    }
    Value::List columns;
    for (const auto& [name, type] : layout.columns) {
        columns.emplace_back(
            Value::Table{{"name", name}, {"type", typeNames.at(static_cast<std::size_t>(type))}});
    }
    report.set("columns", std::move(columns));
    report.set("roles", likelyRoles(layout));
    return report;
}

} // namespace trigon::io
