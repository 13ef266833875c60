#pragma once

#include "io/table/table_file.hpp"
#include "io/table_source.hpp"

namespace trigon::io {

/// The column that `name` means: the one spelled exactly so, or else the only one that differs
/// just in letter case, in spaces and underscores, by a unit in brackets or by its HDF5 group.
std::optional<std::size_t> findColumn(const TableLayout& layout, std::string_view name);

/// Like `findColumn`, but refuses a column that is not there.
std::size_t requireColumn(const TableLayout& layout, const ColumnRef& column);

/// The elements of the vector or 2-D dataset `name`; empty if there is none.
std::vector<std::size_t> findElements(const TableLayout& layout, std::string_view name);

/// Whether `name` is a usual one for a role in a catalog.
bool isRoleName(std::string_view name);

/// The catalog roles that the names plainly give: x, y and z, or ra and dec with perhaps redshift,
/// cz or distance; and with those, weight and region. Empty if they give no position. `skyFirst`
/// decides if both kinds are there. Refuses names that give positions twice.
ColumnMap guessRoles(const TableLayout& layout, bool skyFirst = false);

} // namespace trigon::io
