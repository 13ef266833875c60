#include "search/input_columns.hpp"

#include "core/text.hpp"
#include "io/table/column_names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::search {
namespace {

using Roles = std::vector<std::string>;
using Entries = std::vector<io::ColumnMap::Entry>;

Roles axisRoles(std::size_t dimensions, const std::string& suffix = "")
{
    Roles roles{"x" + suffix, "y" + suffix, "z" + suffix};
    roles.resize(dimensions);
    return roles;
}

Roles queryRoles(const QueryJob& job, std::size_t dimensions)
{
    if (job.size()) {
        return axisRoles(dimensions);
    }
    Roles roles = axisRoles(dimensions, job.shape == Shape::Box ? "_lo" : "");
    std::ranges::copy(job.shape == Shape::Box ? axisRoles(dimensions, "_hi") : Roles{"r"},
                      std::back_inserter(roles));
    return roles;
}

Entries allColumns(const io::TableLayout& layout)
{
    if (!layout.ordered) {
        throw InputError("columns", fmt::format("the columns of {} have no order. Name them here; "
                                                "`trigon-engine inspect` lists them.",
                                                layout.fileName()));
    }
    Entries entries;
    for (std::size_t column = 0; column < layout.columns.size(); ++column) {
        entries.push_back({"", {column}});
    }
    return entries;
}

/// In a list, one name may stand for a whole vector, such as "PartType1/Coordinates".
Entries spelledOut(const io::ColumnMap& given, const io::TableLayout& layout)
{
    Entries entries;
    for (const auto& entry : given.entries) {
        const auto* name = std::get_if<std::string>(&entry.factors.front());
        const auto elements = name != nullptr && !given.byRole() && !io::findColumn(layout, *name)
                                  ? io::findElements(layout, *name)
                                  : std::vector<std::size_t>();
        if (elements.empty()) {
            entries.push_back(entry);
        }
        for (const std::size_t element : elements) {
            entries.push_back({"", {element}});
        }
    }
    return entries;
}

Entries defaultPointColumns(const io::TableLayout& layout)
{
    Entries entries = io::guessRoles(layout).entries;
    if (!entries.empty() && entries.front().role == "x") {
        entries.resize(3);
        return entries;
    }
    const auto x = io::findColumn(layout, "x");
    const auto y = io::findColumn(layout, "y");
    if (x && y) {
        return {{"x", {*x}}, {"y", {*y}}};
    }
    if (std::ranges::any_of(layout.columns, io::isRoleName, &io::ColumnInfo::name)) {
        throw InputError("columns", fmt::format("{} has no columns x and y. Name the two or three "
                                                "columns of the coordinates here.",
                                                layout.fileName()));
    }
    return allColumns(layout);
}

/// There are as many entries as roles.
std::vector<io::ColumnRequest> cast(const Entries& entries, const Roles& roles)
{
    std::vector<io::ColumnRequest> requests(roles.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const std::string& role = entries[i].role.empty() ? roles[i] : entries[i].role;
        const auto place = std::ranges::find(roles, role);
        if (place == roles.end()) {
            throw InputError("columns." + role, "unknown role. " + suggestName(role, roles));
        }
        requests[place - roles.begin()] = {role, entries[i].factors};
    }
    return requests;
}

} // namespace

std::vector<io::ColumnRequest> pointColumns(const io::ColumnMap& given,
                                            const io::TableLayout& layout)
{
    const Entries entries =
        given.entries.empty() ? defaultPointColumns(layout) : spelledOut(given, layout);
    if (entries.size() != 2 && entries.size() != 3) {
        throw InputError(
            "columns", fmt::format("wrong number of columns: {} gives {} in each row, but a point "
                                   "has 2 or 3. Name those of the coordinates here.",
                                   layout.fileName(), entries.size()));
    }
    return cast(entries, axisRoles(entries.size()));
}

std::vector<io::ColumnRequest> queryColumns(const QueryJob& job, int dimensions,
                                            const io::TableLayout& layout)
{
    const io::ColumnMap& given = job.queries->columns;
    const Entries entries = given.entries.empty() ? allColumns(layout) : spelledOut(given, layout);
    if (dimensions == 0) {
        dimensions = entries.size() == queryRoles(job, 2).size() ? 2 : 3;
    }
    const Roles roles = queryRoles(job, dimensions);
    if (entries.size() != roles.size()) {
        throw InputError("columns",
                         fmt::format("wrong number of columns: {} gives {} in each row, but this "
                                     "job's queries in {}D have {} ({}).",
                                     layout.fileName(), entries.size(), dimensions, roles.size(),
                                     join(roles, ", ")));
    }
    return cast(entries, roles);
}

} // namespace trigon::search
