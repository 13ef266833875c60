#pragma once

#include "correlation/catalog_loader.hpp"
#include "io/table_reader.hpp"

namespace trigon::correlation {

/// Refuses roles that do not suit the space. This needs no rows, so it can precede a long read.
void checkSpace(const std::vector<io::ColumnRequest>& columns, const CatalogSpace& space);

/// Checks the values in a table with catalog roles and turns them into positions.
Catalog toCatalog(const io::Table& table, AngleUnit unit, const CatalogSpace& space, Sink& sink);

/// x − L floor(x/L) on each axis; what rounding leaves outside [0, L) becomes 0.
Vec3d wrapped(Vec3d position, Vec3d box);

} // namespace trigon::correlation
