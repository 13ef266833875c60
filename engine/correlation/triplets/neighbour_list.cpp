#include "correlation/triplets/neighbour_list.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <bit>

namespace trigon::correlation {

void NeighbourList::gather(const TripletRule& rule, const Corner& pivot, const GroupView& group,
                           int groupNumber)
{
    const TreeView& tree = group.tree;
    unsorted_.clear();
    keys_.clear();
    const auto addLeaf = [&](std::int64_t leaf) {
        // Most points of a leaf are too far, and no branch predictor can tell which.
        std::array<std::int64_t, leafSize> near;
        std::size_t found = 0;
        for (std::int64_t i = tree.first(0, leaf); i < tree.last(0, leaf); ++i) {
            near[found] = i;
            found += rule.space.squaredDistance(pivot.position, tree.points[i]) <=
                             rule.radius * rule.radius
                         ? 1
                         : 0;
        }
        for (const std::int64_t i : std::span(near).first(found)) {
            const Vec3d step = rule.space.separation(pivot.position, tree.points[i]);
            if (rule.admits(step, pivot.id, Corner::idOf(groupNumber, i))) {
                unsorted_.push_back(rule.neighbourAt(step, static_cast<int>(i), group.region(i)));
                const std::uint64_t size = std::bit_cast<std::uint32_t>(unsorted_.back().size);
                keys_.push_back(size << 32U | keys_.size());
            }
        }
    };
    tree.walk([&](const Bounds& node) { return rule.reaches(pivot.position, node); }, addLeaf);
    hwy::VQSort(keys_.data(), keys_.size(), hwy::SortAscending());

    neighbours.resize(keys_.size());
    for (std::vector<float>* column : {&x, &y, &z, &sizes}) {
        column->resize(keys_.size() + padding, 1);
    }
    innerCells.resize(keys_.size() + padding);
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        const Neighbour& neighbour = neighbours[i] =
            unsorted_[static_cast<std::uint32_t>(keys_[i])];
        x[i] = neighbour.vector.x;
        y[i] = neighbour.vector.y;
        z[i] = neighbour.vector.z;
        sizes[i] = neighbour.size;
        innerCells[i] = neighbour.innerCell;
    }
}

} // namespace trigon::correlation
