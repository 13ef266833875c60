#pragma once

#include "correlation/triplets/triplet_rule.hpp"
#include "spatial/tree_view.hpp"

#include <vector>

namespace trigon::correlation {

/// Puts first in `indices` some points of the tree, among them all that the rule admits as
/// neighbours of `pivot`, and returns their number. It enlarges `indices` as needed.
std::size_t findNearPoints(const TripletRule& rule, Vec3d pivot, const TreeView& tree,
                           std::vector<std::int32_t>& indices);

} // namespace trigon::correlation
