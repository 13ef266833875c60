#include "tracking/hit_columns.hpp"

#include "core/text.hpp"
#include "io/table/column_names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::tracking {
namespace {

using Casting = std::map<std::string, std::vector<io::ColumnRef>>;

std::vector<std::string> namesOf(const std::vector<Role>& roles)
{
    std::vector<std::string> names(roles.size());
    std::ranges::transform(roles, names.begin(), &Role::name);
    return names;
}

Casting castGiven(const std::vector<std::string>& roles, const io::ColumnMap& given)
{
    if (!given.byRole() && given.entries.size() > roles.size()) {
        throw InputError("columns", fmt::format("names {} columns, but there are only {}.",
                                                given.entries.size(), join(roles, ", ")));
    }
    Casting casting;
    for (const auto& [role, factors] : given.entries) {
        const std::string& name = given.byRole() ? role : roles[casting.size()];
        if (std::ranges::find(roles, name) == roles.end()) {
            throw InputError("columns." + name, "unknown role. " + suggestName(name, roles));
        }
        if (factors.size() > 1) {
            throw InputError("columns", name + " takes one column.");
        }
        casting[name] = factors;
    }
    return casting;
}

/// "event_id" stands for "event" too, but the layers of TrackML need their volume.
std::optional<std::size_t> columnNamedFor(const std::string& role, const io::TableLayout& layout)
{
    if (const auto column = io::findColumn(layout, role)) {
        return column;
    }
    if (role == "x" || role == "y" || role == "z") {
        for (const auto& entry : io::guessRoles(layout).entries) {
            if (entry.role == role) {
                return std::get<std::size_t>(entry.factors.front());
            }
        }
    }
    return io::findColumn(layout, "volume_id") ? std::nullopt
                                               : io::findColumn(layout, role + "_id");
}

bool isTaken(std::size_t column, const Casting& casting, const io::TableLayout& layout)
{
    return std::ranges::any_of(casting, [&](const auto& entry) {
        const io::ColumnRef& used = entry.second.front();
        const auto* name = std::get_if<std::string>(&used);
        return name != nullptr ? io::findColumn(layout, *name) == column
                               : std::get<std::size_t>(used) == column;
    });
}

[[noreturn]] void refuseMissing(const std::string& role, const io::TableLayout& layout)
{
    const bool trackMl = role == "layer" && io::findColumn(layout, "volume_id");
    throw InputError("columns",
                     fmt::format("{} has no column for {}. {}", layout.fileName(), role,
                                 trackMl ? "If it is from TrackML, set format = \"trackml\"."
                                         : "Name it here; `trigon-engine inspect` lists the "
                                           "file's."));
}

} // namespace

std::vector<io::ColumnRequest> chooseColumns(const std::vector<Role>& roles,
                                             const io::ColumnMap& given,
                                             const io::TableLayout& layout)
{
    Casting casting = castGiven(namesOf(roles), given);
    for (const Role& role : roles) {
        if (casting.contains(role.name)) {
            continue;
        }
        const auto column = columnNamedFor(role.name, layout);
        if (column && !isTaken(*column, casting, layout)) {
            casting[role.name] = {*column};
        }
    }
    if (casting.empty() && layout.ordered) {
        for (std::size_t i = 0; i < std::min(roles.size(), layout.columns.size()); ++i) {
            casting[roles[i].name] = {i};
        }
    }
    std::vector<io::ColumnRequest> requests;
    for (const Role& role : roles) {
        if (casting.contains(role.name)) {
            requests.push_back({role.name, casting[role.name], role.integer});
        } else if (role.required) {
            refuseMissing(role.name, layout);
        }
    }
    return requests;
}

} // namespace trigon::tracking
