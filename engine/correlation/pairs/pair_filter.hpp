#pragma once

#include "correlation/counting/group.hpp"
#include "correlation/pairs/pair_rule.hpp"

#include <array>

namespace trigon::correlation {

/// A leaf's points by coordinate. Missing ones are NaN, which is near nothing.
struct LeafPoints {
    LeafPoints(const TreeView& tree, std::int64_t leaf);

    alignas(64) std::array<double, leafSize> x;
    alignas(64) std::array<double, leafSize> y;
    alignas(64) std::array<double, leafSize> z;
    Bounds bounds;
};

/// The pairs between two leaves that lie within a rule's reach.
struct NearPairs {
    static constexpr std::size_t capacity = std::size_t{leafSize} * leafSize + leafSize;

    bool placesWanted = true;
    std::size_t size = 0;
    std::array<double, capacity> squares;       ///< the recipe's r², unless the reach is a cylinder
    std::array<std::uint64_t, capacity> places; ///< pivot * leafSize + partner
};

/// `shift` moves the partners. Within one leaf, a pivot pairs only with the points after it.
void findNearPairs(const PairRule& rule, const LeafPoints& pivots, const LeafPoints& partners,
                   Vec3d shift, bool sameLeaf, NearPairs& near);

} // namespace trigon::correlation
