#pragma once

#include "correlation/counting/group.hpp"
#include "device/launch.cuh"
#include "device/warp.cuh"
#include "spatial/device_kd_tree.cuh"

namespace trigon::correlation {

/// The groups of a pass, sorted into trees on the GPU.
class DeviceGroups {
public:
    explicit DeviceGroups(const Pass& pass)
    {
        for (const auto& catalog : pass.groups) {
            Storage& group = storage_.emplace_back(Storage{DeviceKdTree(catalog->positions)});
            group.weights = group.tree.reordered(catalog->weights);
            if (pass.shape.regions > 0) {
                group.regions = group.tree.reordered(catalog->regions);
                group.hostRegions = group.regions.download();
            }
            views_.at(storage_.size() - 1) = {group.tree.view(), group.weights.data(),
                                              group.regions.data()};
            bounds_.include(group.tree.rootBounds());
        }
    }

    [[nodiscard]] const GroupViews& views() const { return views_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    /// Of a point in tree order; 0 without jackknife.
    [[nodiscard]] int regionOf(int group, int point) const
    {
        const std::vector<std::int32_t>& regions = storage_[group].hostRegions;
        return regions.empty() ? 0 : regions[point];
    }

private:
    struct Storage {
        DeviceKdTree tree;
        DeviceBuffer<double> weights;
        DeviceBuffer<std::int32_t> regions;
        std::vector<std::int32_t> hostRegions;
    };

    std::vector<Storage> storage_;
    GroupViews views_;
    Bounds bounds_;
};

/// Sorts `items` by region and calls `launch(region, run)` for each run, since a block's window in
/// shared memory shows the plane of one region.
template <typename Item, typename RegionOf, typename Launch>
void forEachRegion(std::vector<Item>& items, RegionOf regionOf, Launch launch)
{
    if (!std::ranges::is_sorted(items, {}, regionOf)) {
        std::ranges::stable_sort(items, {}, regionOf);
    }
    for (auto first = items.begin(); first != items.end();) {
        const auto last =
            std::ranges::upper_bound(first, items.end(), regionOf(*first), {}, regionOf);
        launch(regionOf(*first), std::span<const Item>(first, last));
        first = last;
    }
}

} // namespace trigon::correlation
