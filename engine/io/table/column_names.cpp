#include "io/table/column_names.hpp"

#include "core/text.hpp"
#include "io/table/binary_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace trigon::io {
namespace {

/// "Weight FKP" and "weight_fkp" both give "weightfkp".
std::string squeezed(std::string_view name)
{
    std::string key = lowercase(name);
    std::erase_if(key, [](char letter) { return letter == ' ' || letter == '_'; });
    return key;
}

/// "RA [deg]" gives "RA ", but "POS[0]" stays.
std::string_view withoutUnit(std::string_view name)
{
    const std::size_t open = name.find_first_of("[(");
    const bool unit = open != std::string_view::npos && open > 0 &&
                      (name.ends_with(']') || name.ends_with(')')) &&
                      name.find_first_not_of("0123456789", open + 1) != name.size() - 1;
    return unit ? name.substr(0, open) : name;
}

/// The name's HDF5 group with its closing slash; empty in other formats.
std::string_view groupOf(const TableLayout& layout, std::string_view name)
{
    return layout.format == "HDF5" ? name.substr(0, name.rfind('/') + 1) : "";
}

std::string_view roleOf(std::string_view name)
{
    static const std::map<std::string, std::string_view, std::less<>> roles = [] {
        std::map<std::string, std::string_view, std::less<>> all{{"x", "x"},
                                                                 {"y", "y"},
                                                                 {"z", "z"},
                                                                 {"ra", "ra"},
                                                                 {"raj2000", "ra"},
                                                                 {"radeg", "ra"},
                                                                 {"rightascension", "ra"},
                                                                 {"dec", "dec"},
                                                                 {"decj2000", "dec"},
                                                                 {"dej2000", "dec"},
                                                                 {"decdeg", "dec"},
                                                                 {"dedeg", "dec"},
                                                                 {"declination", "dec"},
                                                                 {"redshift", "redshift"},
                                                                 {"cz", "cz"},
                                                                 {"distance", "distance"},
                                                                 {"weight", "weight"},
                                                                 {"region", "region"}};
        constexpr std::array<std::string_view, 3> axes{"x", "y", "z"};
        for (const std::string_view vector : {"coordinates", "position", "positions", "pos"}) {
            for (std::size_t axis = 0; axis < axes.size(); ++axis) {
                all[elementName(vector, axis)] = axes.at(axis);
            }
        }
        return all;
    }();
    const auto role = roles.find(squeezed(withoutUnit(name)));
    return role == roles.end() ? "" : role->second;
}

/// The columns of one group that could take each role.
using Candidates = std::map<std::string_view, std::vector<std::size_t>>;

struct Casting {
    std::string_view role;
    std::string_view named; ///< the role whose candidates fill it: "z" may be the redshift
};

std::vector<Casting> positionRoles(const Candidates& found, bool skyFirst)
{
    const bool cartesian = found.contains("x") && found.contains("y") && found.contains("z");
    if (!found.contains("ra") || !found.contains("dec") || (cartesian && !skyFirst)) {
        if (cartesian) {
            return {{"x", "x"}, {"y", "y"}, {"z", "z"}};
        }
        return {};
    }
    for (const std::string_view radial : {"redshift", "z", "cz", "distance"}) {
        if (found.contains(radial) && (radial != "z" || !cartesian)) {
            return {{"ra", "ra"}, {"dec", "dec"}, {radial == "z" ? "redshift" : radial, radial}};
        }
    }
    return {{"ra", "ra"}, {"dec", "dec"}};
}

[[noreturn]] void refuseTwins(const TableLayout& layout, std::string_view meant, std::size_t first,
                              std::size_t second)
{
    throw InputError(
        "columns", fmt::format("in {}, \"{}\" could be column {} ({}) or column {} ({}). Give the "
                               "full name or the index of one.",
                               layout.fileName(), meant, first, layout.label(first), second,
                               layout.label(second)));
}

ColumnMap rolesInGroup(const TableLayout& layout, const Candidates& found, bool skyFirst)
{
    auto roles = positionRoles(found, skyFirst);
    if (roles.empty()) {
        return {};
    }
    if (found.contains("weight")) {
        roles.push_back({"weight", "weight"});
    }
    if (found.contains("region") &&
        layout.columns[found.at("region").front()].type == ColumnType::Integer) {
        roles.push_back({"region", "region"});
    }
    ColumnMap map;
    for (const auto& [role, named] : roles) {
        std::vector<std::size_t> columns = found.at(named);
        const auto isAlias = [&](std::size_t column) {
            const std::string_view name = layout.columns[column].name;
            return squeezed(withoutUnit(name.substr(groupOf(layout, name).size()))) != named;
        };
        if (!std::ranges::all_of(columns, isAlias)) {
            std::erase_if(columns, isAlias);
        }
        if (columns.size() > 1) {
            refuseTwins(layout, role, columns[0], columns[1]);
        }
        map.entries.push_back({std::string(role), {columns.front()}});
    }
    return map;
}

} // namespace

std::optional<std::size_t> findColumn(const TableLayout& layout, std::string_view name)
{
    name = trimmed(name);
    name.remove_prefix(layout.format == "HDF5" && name.starts_with('/') ? 1 : 0);
    const std::string lower = lowercase(name);
    const std::string key = squeezed(name);
    const auto distance = [&](std::string_view column) {
        const std::array matches{column == name, lowercase(column) == lower,
                                 squeezed(column) == key, squeezed(withoutUnit(column)) == key,
                                 squeezed(column.substr(groupOf(layout, column).size())) == key};
        const auto* const match = std::ranges::find(matches, true);
        return match == matches.end() || column.empty() ? std::nullopt
                                                        : std::optional(match - matches.begin());
    };
    std::map<std::ptrdiff_t, std::vector<std::size_t>> byDistance;
    for (std::size_t column = 0; column < layout.columns.size(); ++column) {
        if (const auto steps = distance(layout.columns[column].name)) {
            byDistance[*steps].push_back(column);
        }
    }
    if (byDistance.empty()) {
        return std::nullopt;
    }
    const std::vector<std::size_t>& nearest = byDistance.begin()->second;
    if (nearest.size() > 1) {
        refuseTwins(layout, name, nearest[0], nearest[1]);
    }
    return nearest.front();
}

std::size_t requireColumn(const TableLayout& layout, const ColumnRef& column)
{
    const std::size_t count = layout.columns.size();
    if (const auto* index = std::get_if<std::size_t>(&column)) {
        if (*index >= count) {
            throw InputError(fmt::format("{} has no column {}. It has {}, counted from 0.",
                                         layout.fileName(), *index, count));
        }
        return *index;
    }
    const auto& name = std::get<std::string>(column);
    if (const auto found = findColumn(layout, name)) {
        return *found;
    }
    std::vector<std::string> names;
    for (const ColumnInfo& info : layout.columns) {
        if (!info.name.empty()) {
            names.push_back(info.name);
        }
    }
    throw InputError(fmt::format(
        "{} has no column \"{}\". {}", layout.fileName(), name,
        names.empty() ? fmt::format("Its {} columns have no names: give indices from 0, or add a "
                                    "header with one name for each.",
                                    count)
                      : suggestName(name, names)));
}

std::vector<std::size_t> findElements(const TableLayout& layout, std::string_view name)
{
    std::vector<std::size_t> elements;
    while (const auto column = findColumn(layout, elementName(name, elements.size()))) {
        elements.push_back(*column);
    }
    return elements;
}

bool isRoleName(std::string_view name)
{
    return !roleOf(name).empty();
}

ColumnMap guessRoles(const TableLayout& layout, bool skyFirst)
{
    std::map<std::string_view, Candidates> groups;
    for (std::size_t column = 0; column < layout.columns.size(); ++column) {
        const std::string_view name = layout.columns[column].name;
        const std::string_view group = groupOf(layout, name);
        if (const std::string_view role = roleOf(name.substr(group.size())); !role.empty()) {
            groups[group][role].push_back(column);
        }
    }
    if (const auto darkMatter = groups.find("PartType1/"); darkMatter != groups.end()) {
        return rolesInGroup(layout, darkMatter->second, skyFirst);
    }
    ColumnMap guess;
    for (const auto& [group, found] : groups) {
        ColumnMap map = rolesInGroup(layout, found, skyFirst);
        if (map.entries.empty()) {
            continue;
        }
        if (!guess.entries.empty()) {
            refuseTwins(layout, map.entries[0].role,
                        std::get<std::size_t>(guess.entries[0].factors[0]),
                        std::get<std::size_t>(map.entries[0].factors[0]));
        }
        guess = std::move(map);
    }
    return guess;
}

} // namespace trigon::io
