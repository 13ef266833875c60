#pragma once

#include "nbody/compute/atomics.hpp"
#include "nbody/compute/tree_nodes.hpp"

namespace trigon::nbody {

/// More than floats round by.
constexpr float roundingMargin = 1.00001F;

/// Errs towards yes.
TRIGON_HOST_DEVICE inline bool mayHoldFriend(const Region& region, Point place,
                                             double lengthSquared)
{
    const Vec3f offset = separation<float>(region.centre, place);
    return region.gapSquared(offset, (roundingMargin - 1) * region.half) <=
           roundingMargin * static_cast<float>(lengthSquared);
}

/// Disjoint sets that many threads join at once. A set's root is its lowest index, so the outcome
/// does not depend on the order of the links.
struct FriendSets {
    const Body* bodies;
    double lengthSquared; ///< the linking length, in ticks
    std::uint32_t* parents;

    [[nodiscard]] TRIGON_HOST_DEVICE std::uint32_t root(std::uint32_t i) const
    {
        for (std::uint32_t parent = loadAtomically(parents[i]); parent != i;) {
            const std::uint32_t grandparent = loadAtomically(parents[parent]);
            if (grandparent != parent) {
                storeAtomically(parents[i], grandparent);
            }
            i = parent;
            parent = grandparent;
        }
        return i;
    }

    /// Joins the sets of two bodies if they are friends.
    TRIGON_HOST_DEVICE void introduce(std::uint32_t a, std::uint32_t b) const
    {
        const Vec3d offset = separation<double>(bodies[a].position, bodies[b].position);
        if (exact::dot(offset, offset) > lengthSquared) {
            return;
        }
        while (true) {
            a = root(a);
            b = root(b);
            const std::uint32_t higher = a > b ? a : b;
            if (a == b || replaceAtomically(parents[higher], higher, a > b ? b : a)) {
                return;
            }
        }
    }
};

namespace step {

/// Afterwards, all bodies of a node that is smaller than the linking length are in one set.
struct LinkAlongCurve {
    FriendSets sets;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        sets.introduce(static_cast<std::uint32_t>(i), static_cast<std::uint32_t>(i + 1));
    }
};

/// Links each body with its friends earlier on the curve.
struct LinkFriends {
    FriendSets sets;
    TreeNodes tree;
    const std::uint32_t* leafStarts;

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        const auto self = static_cast<std::uint32_t>(index);
        std::int32_t stack[deepestTree + 1];
        stack[0] = *tree.root;
        for (int pending = 1; pending > 0;) {
            const std::int32_t current = stack[--pending];
            const TreeNode node = tree.nodes[current];
            // For an inner node, the first body of its right child.
            const std::uint32_t member = node.isLeaf() ? node.firstBody() : leafStarts[current + 1];
            if (!mayHoldNewFriend(node, member, self)) {
                continue;
            }
            if (node.isLeaf()) {
                for (std::uint32_t i = member; i < member + node.bodyCount() && i < self; ++i) {
                    sets.introduce(self, i);
                }
                continue;
            }
            stack[pending++] = node.left;
            if (member < self) {
                stack[pending++] = node.right;
            }
        }
    }

    [[nodiscard]] TRIGON_HOST_DEVICE bool
    mayHoldNewFriend(const TreeNode& node, std::uint32_t member, std::uint32_t self) const
    {
        const Region region(node.low, node.high);
        if (!mayHoldFriend(region, tree.bodies[self].position, sets.lengthSquared)) {
            return false;
        }
        const bool allFriends = roundingMargin * 4 * dot(region.half, region.half) <
                                static_cast<float>(sets.lengthSquared);
        return !allFriends || sets.root(member) != sets.root(self);
    }
};

struct LabelByOrigin {
    FriendSets sets;
    const std::uint32_t* origins;
    std::uint32_t* labels;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        labels[origins[i]] = sets.root(static_cast<std::uint32_t>(i));
    }
};

} // namespace step
} // namespace trigon::nbody
