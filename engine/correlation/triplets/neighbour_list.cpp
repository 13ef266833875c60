#include "correlation/triplets/neighbour_list.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <bit>
#include <ranges>

namespace trigon::correlation {
namespace {

/// A bit for each point of a leaf that is near. Most are not, and no branch predictor can tell
/// which.
std::uint32_t within(double radius, Vec3d centre, std::span<const Vec3d> points, Space space)
{
    const auto select = [&](auto squaredDistance) {
        std::uint32_t bits = 0;
        for (const Vec3d& point : points | std::views::reverse) {
            bits = 2 * bits + (squaredDistance(point) <= radius * radius ? 1 : 0);
        }
        return bits;
    };
    return space.periodic()
               ? select([&](Vec3d point) { return space.squaredDistance(centre, point); })
               : select([&](Vec3d point) { return dot(point - centre, point - centre); });
}

} // namespace

[[gnu::flatten]] void NeighbourList::gather(const TripletRule& rule, const Corner& pivot,
                                            const GroupView& group, int groupNumber)
{
    const TreeView& tree = group.tree;
    near_.clear();
    const auto addLeaf = [&](std::int64_t leaf) {
        const std::int64_t first = tree.first(0, leaf);
        const std::span points(tree.points + first, tree.points + tree.last(0, leaf));
        for (std::uint32_t near = within(rule.radius, pivot.position, points, rule.space);
             near != 0; near &= near - 1) {
            near_.push_back(static_cast<int>(first) + std::countr_zero(near));
        }
    };
    tree.walk([&](const Bounds& node) { return rule.reaches(pivot.position, node); }, addLeaf);

    // In a loop of their own, the roots and divisions of one neighbour overlap with the next one's.
    unsorted_.resize(std::max(unsorted_.size(), near_.size()));
    keys_.clear();
    for (const int i : near_) {
        // In open space, `separation` would branch on the sign of each coordinate.
        const Vec3d step = rule.space.periodic()
                               ? rule.space.separation(pivot.position, tree.points[i])
                               : tree.points[i] - pivot.position;
        if (rule.admits(step, pivot.id, Corner::idOf(groupNumber, i))) {
            const Neighbour& neighbour = unsorted_[keys_.size()] =
                rule.neighbourAt(step, i, group.region(i));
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
