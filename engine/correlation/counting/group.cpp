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

WeightRange weightsOfTriangles(const Pass& pass)
{
    WeightRange range{0, Bounds::endless};
    for (const auto& group : pass.groups) {
        const std::vector<double>& weights = group->weights;
        std::vector<double> sample(weights.empty() ? 1 : 0, 1.0);
        for (std::size_t row = 0; row < weights.size(); row += 1 + weights.size() / 1024) {
            sample.push_back(std::abs(weights[row]));
        }
        std::ranges::sort(sample);
        range.typical = std::min(range.typical, sample[sample.size() / 2]);
        range.heaviest = std::max(range.heaviest, sample.back());
        for (const double weight : weights) {
            range.heaviest = std::max(range.heaviest, std::abs(weight));
        }
    }
    return {std::pow(range.heaviest, 3), std::pow(range.typical, 3)};
}

} // namespace trigon::correlation
