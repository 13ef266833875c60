#include "correlation/triplets/neighbour_list.hpp"

#include "correlation/triplets/near_points.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <bit>
#include <span>

namespace trigon::correlation {

[[gnu::flatten]] void NeighbourList::gather(const NeighbourRule& how, const Corner& pivot,
                                            const GroupView& group, int groupNumber)
{
    const TripletRule& rule = how.rule;
    const TreeView& tree = group.tree;
    const std::size_t near = findNearPoints(rule, pivot.position, tree, near_);

    // In a loop of their own, the roots and divisions of one neighbour overlap with the next one's.
    unsorted_.resize(std::max(unsorted_.size(), near));
    keys_.clear();
    for (const int i : std::span(near_).first(near)) {
        // In open space, `separation` would branch on the sign of each coordinate.
        const Vec3d step = rule.space.periodic()
                               ? rule.space.separation(pivot.position, tree.points[i])
                               : tree.points[i] - pivot.position;
        if (rule.admits(step, pivot.id, Corner::idOf(groupNumber, i))) {
            Neighbour& neighbour = unsorted_[keys_.size()] =
                rule.neighbourAt(step, i, how.first, how.second);
            neighbour.region = group.region(i);
            const std::uint64_t size = std::bit_cast<std::uint32_t>(neighbour.size);
            keys_.push_back(size << 32U | keys_.size());
        }
    }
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
