#pragma once

#include <cstdint>
#include <vector>

namespace trigon::histogram {

/// The values to be binned, in host memory.
struct Rows {
    std::int64_t count = 0;
    std::vector<const double*> columns; ///< one for each axis
    const double* weights = nullptr;
};

} // namespace trigon::histogram
