#pragma once

#include "device/cuda.cuh"
#include "spatial/tree_view.hpp"

#include <span>

namespace trigon {

/// A k-d tree built and kept on the GPU, with one point for each lane of a warp in a leaf.
/// `TreeView` gives the layout. It holds fewer than 2^31 points.
class DeviceKdTree {
public:
    explicit DeviceKdTree(std::span<const Vec3d> points);
    /// With several `trees` it is a forest: the nodes of `topHeight`, of which there are at most so
    /// many, take the points in their input order, and only those nodes are split.
    DeviceKdTree(const DeviceBuffer<Vec3d>& input, int trees);

    [[nodiscard]] TreeView view() const;
    [[nodiscard]] int topHeight() const { return topHeight_; }
    /// For each point in tree order, its index in the input.
    [[nodiscard]] const DeviceBuffer<unsigned>& rows() const { return rows_; }
    /// Copied to the host.
    [[nodiscard]] Bounds rootBounds() const;

    /// A column of the input, uploaded in tree order. For `double` and `std::int32_t`.
    template <typename T>
    [[nodiscard]] DeviceBuffer<T> reordered(const std::vector<T>& column) const;

private:
    void fitBounds();

    TreeView shape_;
    int topHeight_ = 0;
    DeviceBuffer<Vec3d> points_;
    DeviceBuffer<unsigned> rows_;
    DeviceBuffer<Bounds> bounds_;
};

/// `TreeView::walk` for a whole warp, whose lanes test 32 descendants of a node at once. All lanes
/// must call it together with the same arguments, and all of them call `visit`.
template <typename Wanted, typename Visit>
__device__ void walkAsWarp(const TreeView& tree, Wanted wanted, Visit visit, int firstLeaf = 0)
{
    constexpr int stride = 5; // heights between a node and the 32 descendants tested together
    const int lane = static_cast<int>(threadIdx.x) % warpLanes;
    const int top = tree.rootHeight == 0 ? 0 : (tree.rootHeight - 1) / stride;

    unsigned stack = 0; // lane n keeps the nodes still to enter on level n
    int level = top;
    int base = 0; // the first of the level's 32 nodes
    for (bool entering = true; level <= top;) {
        if (entering) {
            const int height = level * stride;
            const int node = base + lane;
            const bool passes = node < tree.nodes(height) && node >= (firstLeaf >> height) &&
                                wanted(tree.boundsOf(height, node));
            const unsigned passed = __ballot_sync(allLanes, passes ? 1 : 0);
            stack = lane == level ? passed : stack;
        }
        const unsigned pending = __shfl_sync(allLanes, stack, level);
        entering = pending != 0 && level > 0;
        if (pending == 0) {
            ++level;
            base = (base >> stride) & ~(warpLanes - 1);
            continue;
        }
        stack = lane == level ? pending & (pending - 1) : stack;
        const int node = base + __ffs(static_cast<int>(pending)) - 1;
        if (entering) {
            --level;
            base = node << stride;
        } else {
            visit(node);
        }
    }
}

} // namespace trigon
