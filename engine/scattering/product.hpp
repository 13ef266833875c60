#pragma once

#include <complex>
#include <cstdint>
#include <span>
#include <vector>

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

/// Of a matrix with so many rows, stored row by row.
std::vector<double> transposed(std::span<const double> matrix, std::int64_t rows);

/// Without the checks for infinities that make the standard product slow.
inline std::complex<double> times(std::complex<double> a, std::complex<double> b)
{
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

} // namespace trigon::scattering
