#pragma once

#include "io/table_reader.hpp"
#include "search/job.hpp"

/// Which columns of its files a query job reads.
namespace trigon::search {

/// Two or three.
std::vector<io::ColumnRequest> pointColumns(const io::ColumnMap& given,
                                            const io::TableLayout& layout);

/// `dimensions` is 0 if the points do not tell, since their file is blank.
std::vector<io::ColumnRequest> queryColumns(const QueryJob& job, int dimensions,
                                            const io::TableLayout& layout);

} // namespace trigon::search
