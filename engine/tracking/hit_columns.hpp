#pragma once

#include "io/table_reader.hpp"

namespace trigon::tracking {

struct Role {
    std::string name;
    bool integer = false;
    bool required = true;
};

/// The column of each role: the one that `given` names, by role or in the order of `roles`; else
/// the one with the role's name. If the file's names say nothing, its columns are taken in order.
std::vector<io::ColumnRequest> chooseColumns(const std::vector<Role>& roles,
                                             const io::ColumnMap& given,
                                             const io::TableLayout& layout);

} // namespace trigon::tracking
