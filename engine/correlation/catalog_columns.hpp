#pragma once

#include "io/table_reader.hpp"

namespace trigon::correlation {

/// The columns of one file that make a catalog: those that the job gives, or else those that the
/// header names, or else the first ones.
std::vector<io::ColumnRequest> chooseCatalogColumns(const io::ColumnMap& given,
                                                    const io::TableLayout& layout, bool angular);

} // namespace trigon::correlation
