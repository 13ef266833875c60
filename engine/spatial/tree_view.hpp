#pragma once

#include "core/bounds.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace trigon {

/// A k-d tree that someone else owns, in host or in GPU memory.
///
/// The tree is implicit. Leaves have height 0, and node n of height h holds the points
/// [n, n + 1) * (leafSize << h) in tree order, as far as there are any. Its children are 2n and
/// 2n + 1. So the depth is logarithmic whatever the points, and a run of 2^h leaves that starts at
/// a multiple of 2^h is compact in space. Bounds are tight; those of siblings may overlap.
struct TreeView {
    static constexpr int mostHeights = 33;

    const Vec3d* points = nullptr; ///< in tree order
    const Bounds* bounds = nullptr;
    std::int64_t size = 0;
    int leafShift = 0; ///< a leaf holds 2^leafShift points
    int rootHeight = 0;
    std::array<std::int64_t, mostHeights + 1> heightStart{}; ///< into `bounds`

    /// The shape of a tree of `size` points; `leafSize` is a power of two.
    static TreeView shapedFor(std::int64_t size, int leafSize);

    [[nodiscard]] TRIGON_HOST_DEVICE std::int64_t nodeSize(int height) const
    {
        return std::int64_t{1} << (leafShift + height);
    }
    [[nodiscard]] TRIGON_HOST_DEVICE std::int64_t nodes(int height) const
    {
        return (size + nodeSize(height) - 1) >> (leafShift + height);
    }
    [[nodiscard]] std::int64_t allNodes() const { return heightStart.at(rootHeight + 1); }
    [[nodiscard]] TRIGON_HOST_DEVICE std::int64_t first(int height, std::int64_t node) const
    {
        return node * nodeSize(height);
    }
    [[nodiscard]] TRIGON_HOST_DEVICE std::int64_t last(int height, std::int64_t node) const
    {
        return std::min(size, first(height, node + 1));
    }
    /// Above the root, node 0 is the root.
    [[nodiscard]] TRIGON_HOST_DEVICE const Bounds& boundsOf(int height, std::int64_t node) const
    {
        return bounds[heightStart[std::min(height, rootHeight)] + node];
    }

    /// Calls `visit(leaf)`, in rising order, for the leaves that pass `wanted(bounds)` along with
    /// all their ancestors. Leaves before `firstLeaf` are skipped.
    template <typename Wanted, typename Visit>
    TRIGON_HOST_DEVICE void walk(Wanted wanted, Visit visit, std::int64_t firstLeaf = 0) const
    {
        int height = rootHeight;
        for (std::int64_t leaf = 0; leaf < nodes(0);) {
            const std::int64_t next = leaf + (std::int64_t{1} << height);
            if (next > firstLeaf && wanted(boundsOf(height, leaf >> height))) {
                if (height > 0) {
                    --height;
                    continue;
                }
                visit(leaf);
            }
            leaf = next;
            while (((leaf >> height) & 1) == 0) {
                ++height;
            }
        }
    }
};

} // namespace trigon
