#include "core/quadrature.hpp"

#include <cmath>
#include <map>
#include <mutex>
#include <numbers>
#include <utility>

namespace trigon {
namespace {

/// Root `index` of the Legendre polynomial of this order, by Newton's method.
QuadratureNode legendreNode(int index, int order)
{
    double x = std::cos(std::numbers::pi * (index + 0.75) / (order + 0.5));
    double slope = 0;
    for (int iteration = 0; iteration < 5; ++iteration) {
        double value = 1;
        double previous = 0;
        for (int n = 1; n <= order; ++n) {
            previous = std::exchange(value, ((2 * n - 1) * x * value - (n - 1) * previous) / n);
        }
        slope = order * (x * value - previous) / (x * x - 1);
        x -= value / slope;
    }
    return {x, 2 / ((1 - x * x) * slope * slope)};
}

} // namespace

const std::vector<QuadratureNode>& gaussLegendre(int order)
{
    static std::mutex mutex;
    static std::map<int, std::vector<QuadratureNode>> rules;
    const std::scoped_lock lock(mutex);
    std::vector<QuadratureNode>& rule = rules[order];
    while (std::ssize(rule) < order) {
        rule.push_back(legendreNode(static_cast<int>(rule.size()), order));
    }
    return rule;
}

} // namespace trigon
