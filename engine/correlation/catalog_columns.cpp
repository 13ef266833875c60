#include "correlation/catalog_columns.hpp"

#include "core/text.hpp"
#include "io/table/column_names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::correlation {
namespace {

using io::ColumnMap;

std::vector<std::string> positionRoles(bool angular)
{
    return angular ? std::vector<std::string>{"ra", "dec"}
                   : std::vector<std::string>{"x", "y", "z"};
}

bool isRadial(const ColumnMap::Entry& entry)
{
    return entry.role == "redshift" || entry.role == "cz" || entry.role == "distance";
}

/// One name may stand for a whole vector, such as "PartType1/Coordinates".
ColumnMap fromList(ColumnMap list, const io::TableLayout& layout, bool angular)
{
    const std::vector<std::string> roles = positionRoles(angular);
    const auto* name = std::get_if<std::string>(&list.entries.front().factors.front());
    if (list.entries.size() == 1 && name != nullptr) {
        const std::vector<std::size_t> elements = io::findElements(layout, *name);
        list.entries.resize(std::max<std::size_t>(elements.size(), 1));
        for (std::size_t i = 0; i < elements.size(); ++i) {
            list.entries[i].factors = {elements[i]};
        }
    }
    if (list.entries.size() != roles.size()) {
        throw InputError(
            "columns", fmt::format("a list names the {} columns {}, not {}. For other roles write "
                                   "a table, such as {{ ra = \"RA\", dec = \"DEC\", redshift = "
                                   "\"Z\", weight = \"W\" }}.",
                                   roles.size(), join(roles, ", "), list.entries.size()));
    }
    for (std::size_t i = 0; i < roles.size(); ++i) {
        list.entries[i].role = roles[i];
    }
    return list;
}

ColumnMap firstColumns(const io::TableLayout& layout, bool angular)
{
    const std::vector<std::string> roles = positionRoles(angular);
    // With "id, x, y", say, the first columns are surely not what is meant.
    const bool namesRoles =
        std::ranges::count_if(layout.columns, io::isRoleName, &io::ColumnInfo::name) > 1;
    ColumnMap map;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (i == layout.columns.size()) {
            throw InputError("columns", fmt::format("{} has only {} column{}, and {} are needed.",
                                                    layout.fileName(), i, i == 1 ? "" : "s",
                                                    join(roles, ", ")));
        }
        const std::string& name = layout.columns[i].name;
        if (!layout.ordered ||
            (namesRoles && io::isRoleName(name) && !lowercase(name).starts_with(roles[i]))) {
            throw InputError("columns",
                             fmt::format("the names in {} do not say which columns are {}. Give "
                                         "them here; `trigon-engine inspect` lists the file's.",
                                         layout.fileName(), join(roles, ", ")));
        }
        map.entries.push_back({roles[i], {i}});
    }
    return map;
}

ColumnMap fromHeader(const io::TableLayout& layout, bool angular)
{
    ColumnMap map = io::guessRoles(layout, angular);
    if (angular) {
        std::erase_if(map.entries, isRadial);
    }
    return map.entries.empty() ? firstColumns(layout, angular) : map;
}

void checkRoles(const ColumnMap& map, const io::TableLayout& layout, bool angular)
{
    const std::vector<std::string> known{"x",        "y",  "z",        "ra",     "dec",
                                         "redshift", "cz", "distance", "weight", "region"};
    for (const auto& [role, factors] : map.entries) {
        if (std::ranges::find(known, role) == known.end()) {
            throw InputError("columns." + role, "unknown role. " + suggestName(role, known));
        }
        if (factors.size() > 1 && role != "weight") {
            throw InputError("columns." + role, "takes one column; only weight may be a list.");
        }
    }
    const auto count = [&](std::string_view role) {
        return std::ranges::count(map.entries, role, &ColumnMap::Entry::role);
    };
    const auto cartesian = count("x") + count("y") + count("z");
    const auto sky = count("ra") + count("dec");
    const auto radial = std::ranges::count_if(map.entries, isRadial);
    if (sky == 2 && cartesian == 0 && radial == 0 && !angular) {
        throw InputError("columns", fmt::format("ra and dec of {} need one of redshift, cz and "
                                                "distance beside them. Name its column here.",
                                                layout.fileName()));
    }
    if (cartesian > 0 ? cartesian < 3 || sky + radial > 0 : sky < 2 || radial > 1) {
        throw InputError("columns", "give either x, y and z, or ra and dec with one of redshift, "
                                    "cz and distance.");
    }
}

} // namespace

std::vector<io::ColumnRequest> chooseCatalogColumns(const ColumnMap& given,
                                                    const io::TableLayout& layout, bool angular)
{
    const ColumnMap map = given.entries.empty() ? fromHeader(layout, angular)
                          : given.byRole()      ? given
                                                : fromList(given, layout, angular);
    checkRoles(map, layout, angular);
    std::vector<io::ColumnRequest> requests;
    requests.reserve(map.entries.size());
    for (const auto& [role, factors] : map.entries) {
        requests.push_back({role, factors, role == "region"});
    }
    return requests;
}

} // namespace trigon::correlation
