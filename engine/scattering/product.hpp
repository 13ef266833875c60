#pragma once

#include <cstdint>

namespace trigon::scattering {

/// c = a b for matrices stored row by row, on the calling thread. Eigen would be held to the
/// instructions that every CPU has; this takes the widest.
struct Product {
    const double* a; ///< rows × depth
    const double* b; ///< depth × columns
    double* c;
    std::int64_t rows;
    std::int64_t depth;
    std::int64_t columns;
};

void multiply(const Product& product);

} // namespace trigon::scattering
