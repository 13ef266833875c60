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
            }
            views_.at(storage_.size() - 1) = {group.tree.view(), group.weights.data(),
                                              group.regions.data()};
            bounds_.include(group.tree.rootBounds());
        }
    }

    [[nodiscard]] const GroupViews& views() const { return views_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

private:
    struct Storage {
        DeviceKdTree tree;
        DeviceBuffer<double> weights;
        DeviceBuffer<std::int32_t> regions;
    };

    std::vector<Storage> storage_;
    GroupViews views_;
    Bounds bounds_;
};

} // namespace trigon::correlation
