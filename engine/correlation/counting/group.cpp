#include "correlation/counting/group.hpp"

namespace trigon::correlation {

HostGroups::HostGroups(const Pass& pass, const Sink& sink, int pointsInLeaf)
{
    storage_.reserve(pass.groups.size());
    for (const auto& catalog : pass.groups) {
        Storage& group = storage_.emplace_back(KdTree(catalog->positions, pointsInLeaf, sink));
        group.weights = group.tree.reordered(catalog->weights);
        if (pass.shape.regions > 0) {
            group.regions = group.tree.reordered(catalog->regions);
        }
        views_.at(storage_.size() - 1) = {group.tree.view(),
                                          group.weights.empty() ? nullptr : group.weights.data(),
                                          group.regions.empty() ? nullptr : group.regions.data()};
    }
}

Bounds HostGroups::bounds() const
{
    Bounds all;
    for (const Storage& group : storage_) {
        const TreeView tree = group.tree.view();
        all.include(tree.boundsOf(tree.rootHeight, 0));
    }
    return all;
}

std::vector<std::int64_t> groupSizes(const Pass& pass)
{
    std::vector<std::int64_t> sizes;
    std::ranges::transform(pass.groups, std::back_inserter(sizes), &Catalog::size);
    return sizes;
}

} // namespace trigon::correlation
