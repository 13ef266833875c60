#pragma once

#include "core/bulk_vector.hpp"
#include "scattering/workshop.hpp"

#include <array>
#include <functional>

/// Form factors by direct sums. Of the workshop's ranks, only
/// the leader gets them all.
namespace trigon::scattering {

/// Pairs of real and imaginary parts.
using FormFactors = BulkVector<double>;

/// Every combination of three lists of components, with qx running fastest and qz slowest.
struct Grid {
    std::array<std::vector<double>, 3> axes;
    double qzImag = 0;

    [[nodiscard]] std::int64_t side(int axis) const { return std::ssize(axes.at(axis)); }
    [[nodiscard]] std::int64_t size() const { return side(0) * side(1) * side(2); }
    [[nodiscard]] WaveVector at(std::int64_t index) const
    {
        return {{axes[0][index % side(0)], axes[1][index / side(0) % side(1)],
                 axes[2][index / side(0) / side(1)]},
                {0, 0, qzImag}};
    }
};

FormFactors sumAtList(std::int64_t count, const std::function<WaveVector(std::int64_t)>& at,
                      const Solid& solid, Workshop& workshop);

FormFactors sumOnGrid(const Grid& grid, const Solid& solid, Workshop& workshop);

/// Refuses a value that has overflowed.
void storeFormFactor(FormFactors& values, std::int64_t index, std::complex<double> value);

} // namespace trigon::scattering
