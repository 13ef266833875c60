#include "scattering/chebyshev.hpp"

#include <algorithm>

namespace trigon::scattering {

std::vector<double> NodeAxis::points() const
{
    std::vector<double> all(count);
    for (int node = 0; node < count; ++node) {
        all[node] = at(node);
    }
    return all;
}

NodeAxis nodesOver(double low, double high, double bandwidth, double safety)
{
    const double phase = bandwidth * (high - low) / 2;
    const double count = std::ceil(phase + safety * std::cbrt(phase) + safety / 2);
    return {(low + high) / 2, (high - low) / 2, static_cast<int>(std::min(count, 1e9))};
}

Interpolator::Interpolator(const NodeAxis& axis) : nodes_(axis.points())
{
    for (int node = 0; node < axis.count; ++node) {
        factors_.push_back((node % 2 == 0 ? 1 : -1) * std::sin(axis.angle(node)));
    }
}

void Interpolator::weigh(std::complex<double> x, std::vector<std::complex<double>>& weights) const
{
    weights.resize(nodes_.size());
    std::complex<double> total;
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        const std::complex<double> gap = x == nodes_[node] ? 1e-100 : x - nodes_[node];
        total += weights[node] = std::conj(gap) * (factors_[node] / std::norm(gap));
    }
    const std::complex<double> scale = 1.0 / total;
    for (std::complex<double>& weight : weights) {
        weight *= scale;
    }
}

std::vector<double> Interpolator::weights(std::span<const double> points) const
{
    std::vector<double> all(points.size() * nodes_.size());
    for (std::size_t point = 0; point < points.size(); ++point) {
        const std::span row = std::span(all).subspan(point * nodes_.size(), nodes_.size());
        double total = 0;
        for (std::size_t node = 0; node < row.size(); ++node) {
            const double gap = points[point] - nodes_[node];
            total += row[node] = factors_[node] / (gap == 0 ? 1e-100 : gap);
        }
        for (double& weight : row) {
            weight *= 1 / total;
        }
    }
    return all;
}

} // namespace trigon::scattering
