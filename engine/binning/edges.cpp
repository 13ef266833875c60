#include "binning/edges.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace trigon {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The least number whose square root is at least `root`.
double leastSquare(double root)
{
    double square = root * root;
    while (square > 0 && std::sqrt(std::nextafter(square, 0.0)) >= root) {
        square = std::nextafter(square, 0.0);
    }
    while (std::sqrt(square) < root) {
        square = std::nextafter(square, infinity);
    }
    return square;
}

} // namespace

KernelAxis::KernelAxis(const Axis& axis, double lowest, double highest) : edges_(axis.edges())
{
    if (axis.closed()) {
        edges_.back() = std::nextafter(edges_.back(), infinity);
    }
    // One bin always stays; if the coordinate cannot reach it, it shrinks to nothing below.
    while (bins() > 1 && edges_[bins() - 1] > highest) {
        edges_.pop_back();
    }
    while (firstBin_ + 1 < bins() && edges_[firstBin_ + 1] <= lowest) {
        ++firstBin_;
    }
    edges_.erase(edges_.begin(), edges_.begin() + firstBin_);
    for (double& edge : edges_) {
        edge = std::clamp(edge, lowest, std::nextafter(highest, infinity));
    }
}

KernelAxis KernelAxis::squared() const
{
    return mapped(leastSquare);
}

KernelAxis KernelAxis::mapped(const std::function<double(double)>& rising) const
{
    KernelAxis axis = *this;
    std::ranges::transform(edges_, axis.edges_.begin(), rising);
    return axis;
}

} // namespace trigon
