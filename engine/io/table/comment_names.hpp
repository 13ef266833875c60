#pragma once

#include "io/table/text_sample.hpp"

namespace trigon::io {

/// A name for each column from the comments above the rows of a table without a header. They are
/// empty if no comment names the columns.
std::vector<std::string> namesInComments(const TextSample& sample, std::size_t bodyLine);

} // namespace trigon::io
