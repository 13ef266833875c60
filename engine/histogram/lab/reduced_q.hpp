#pragma once

#include "histogram/lab/triangle_set.hpp"

namespace trigon::histogram {

/// What a set of triangles is measured against in one bin.
struct Expectation {
    double randoms = 0;    ///< the triangles of uniform points
    double fromPairs = 0;  ///< those of points that have ξ, but no ζ
    double perUnitOfQ = 0; ///< the further ones for each unit of Q = ζ / (ξa ξb + ξb ξc + ξc ξa)

    /// NaN for a bin that no triangle can be in.
    [[nodiscard]] double q(double count) const;
    /// From Poisson noise alone. Triangles share points, so the true scatter is larger.
    [[nodiscard]] double error(double count) const;
};

/// For the bins of three axes, in C order.
std::vector<Expectation> expectations(const TriangleSet& set, Parameterisation way,
                                      const std::vector<Axis>& axes);

} // namespace trigon::histogram
