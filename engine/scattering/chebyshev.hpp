#pragma once

#include "scattering/matrix.hpp"

#include <complex>
#include <span>
#include <vector>

namespace trigon::scattering {

/// Chebyshev nodes of the first kind.
struct NodeAxis {
    double centre = 0;
    double half = 0;
    int count = 0;

    [[nodiscard]] double low() const { return centre - half; }
    [[nodiscard]] double high() const { return centre + half; }
    [[nodiscard]] double angle(int node) const { return pi * (node + 0.5) / count; }
    [[nodiscard]] double at(int node) const { return centre + half * std::cos(angle(node)); }
    [[nodiscard]] std::vector<double> points() const;
};

/// Enough for waves exp(i b x) with |b| up to `bandwidth`. A `safety` of 4 leaves errors of about
/// 1e-5 of their amplitude, and 7 of 1e-9.
NodeAxis nodesOver(double low, double high, double bandwidth, double safety);

/// By how much a division by the square of q may magnify the errors of interpolated sums.
constexpr double largestMagnification = 256;

/// Barycentric interpolation from the nodes of one axis.
class Interpolator {
public:
    explicit Interpolator(const NodeAxis& axis);

    /// The weight of each node at x.
    void weigh(std::complex<double> x, std::vector<std::complex<double>>& weights) const;
    /// The same for real points: a row for each.
    [[nodiscard]] std::vector<double> weights(std::span<const double> points) const;

private:
    std::vector<double> nodes_;
    std::vector<double> factors_;
};

} // namespace trigon::scattering
