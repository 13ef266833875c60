#pragma once

#include <vector>

namespace trigon {

struct QuadratureNode {
    double at = 0;
    double weight = 0;
};

/// The Gauss-Legendre rule on [-1, 1], with its nodes in falling order. Rules are kept for the life
/// of the process; any thread may ask.
const std::vector<QuadratureNode>& gaussLegendre(int order);

} // namespace trigon
