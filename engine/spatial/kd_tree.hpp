#pragma once

#include "core/sink.hpp"
#include "spatial/tree_view.hpp"

#include <span>
#include <vector>

namespace trigon {

/// A k-d tree in host memory, split along the widest axis of each node. `TreeView` gives the
/// layout. It is the same for every thread count.
class KdTree {
public:
    /// `leafSize` is a power of two. `sink` is polled for cancellation.
    KdTree(std::span<const Vec3d> points, int leafSize, const Sink& sink);

    [[nodiscard]] TreeView view() const;
    /// For each point in tree order, its index in the input.
    [[nodiscard]] std::span<const std::int64_t> rows() const { return rows_; }

    /// A column of the input in tree order; an empty one stays empty.
    template <typename T>
    [[nodiscard]] std::vector<T> reordered(const std::vector<T>& column) const
    {
        std::vector<T> sorted(column.size());
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            sorted[i] = column[rows_[i]];
        }
        return sorted;
    }

private:
    TreeView shape_;
    std::vector<Vec3d> points_;
    std::vector<std::int64_t> rows_;
    std::vector<Bounds> bounds_;
};

} // namespace trigon
