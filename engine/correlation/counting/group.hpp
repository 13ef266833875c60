#pragma once

#include "core/sink.hpp"
#include "correlation/counting/pass.hpp"
#include "spatial/kd_tree.hpp"

namespace trigon::correlation {

/// The points in a leaf: a warp's worth.
constexpr int leafSize = 32;

/// A group of a pass in tree order, in host or in GPU memory.
struct GroupView {
    TreeView tree;
    const double* weights = nullptr;
    const std::int32_t* regions = nullptr;

    [[nodiscard]] TRIGON_HOST_DEVICE double weight(std::int64_t point) const
    {
        return weights != nullptr ? weights[point] : 1;
    }
    [[nodiscard]] TRIGON_HOST_DEVICE int region(std::int64_t point) const
    {
        return regions != nullptr ? regions[point] : 0;
    }
};

using GroupViews = std::array<GroupView, mostGroups>;

/// The groups of a pass, sorted into trees in host memory.
class HostGroups {
public:
    HostGroups(const Pass& pass, const Sink& sink, int pointsInLeaf = leafSize);
    HostGroups(const HostGroups&) = delete;
    HostGroups& operator=(const HostGroups&) = delete;
    ~HostGroups() = default;

    const GroupView& operator[](int group) const { return views_.at(group); }
    [[nodiscard]] Bounds bounds() const;

private:
    struct Storage {
        KdTree tree;
        std::vector<double> weights;
        std::vector<std::int32_t> regions;
    };

    std::vector<Storage> storage_;
    GroupViews views_;
};

/// The number of points in each group.
std::vector<std::int64_t> groupSizes(const Pass& pass);

/// Magnitudes of the product of three points' weights.
struct WeightRange {
    double heaviest = 0;
    double typical = 0; ///< in the group whose weights are lightest
};

WeightRange weightsOfTriangles(const Pass& pass);

} // namespace trigon::correlation
