#pragma once

#include "correlation/counting/counter.hpp"
#include "correlation/counting/device_groups.cuh"
#include "correlation/counting/device_planes.cuh"
#include "correlation/triplets/triplet_rule.hpp"

namespace trigon::correlation {

constexpr int mostTripletGroups = 4;

/// A warp's job: a tile of one pivot's inner neighbours against a run of its outer ones. Places
/// are in the buffer of all lists.
struct TripletTask {
    int innerFirst = 0;
    int innerCount = 0;
    int outerFirst = 0;
    int outerLast = 0;
    Scatter::Item pivot;
    int outerGroup = 0;
    int innerGroup = 0;
};

/// What listing neighbours and counting them both need to know.
struct TripletSetting {
    TripletRule rule;
    std::array<GroupView, mostTripletGroups> groups;
    int groupCount = 0;
    TermTable terms;
    int regions = 0;
    int tileSize = 0;
    double longestStep = 0; ///< to a neighbour; less than the rule's radius in a small catalog

    /// A whole warp calls it. It calls `visit(step, index)` on one lane for each neighbour.
    template <typename Visit>
    __device__ void forEachNeighbour(Scatter::Item pivot, int group, Visit visit) const
    {
        if (!terms.links(pivot.group, group)) {
            return;
        }
        const TreeView& tree = groups[group].tree;
        const Vec3d from = groups[pivot.group].tree.points[pivot.index];
        const auto visitLeaf = [&](int leaf) {
            const int index = leaf * leafSize + laneIndex();
            if (index >= tree.size) {
                return;
            }
            const Vec3d step = rule.space.separation(from, tree.points[index]);
            if (rule.admits(step, Corner::idOf(pivot.group, pivot.index),
                            Corner::idOf(group, index))) {
                visit(step, index);
            }
        };
        walkAsWarp(tree, [&](const Bounds& node) { return rule.reaches(from, node); }, visitLeaf);
        __syncwarp();
    }

    /// For `turnsOf`.
    template <typename Mark>
    __device__ void forPlanesOf(Scatter::Item pivot, Mark mark) const
    {
        const int own = groups[pivot.group].region(pivot.index);
        if (laneIndex() == 0) {
            mark(own);
        }
        for (int group = 0; group < groupCount; ++group) {
            forEachNeighbour(pivot, group, [&](Vec3d, int index) {
                const int region = groups[group].region(index);
                forFurtherPlanes(regions, own, region, region, mark);
            });
        }
    }
};

using PivotTurn = Turn<Scatter::Item>;

/// The lists and tasks of some turns, on the GPU.
struct ListsView {
    Neighbour* neighbours = nullptr;
    TripletTask* tasks = nullptr;
    PlaneQueue* queues = nullptr; ///< of tasks, by rising plane
    int queueCount = 0;
};

/// Lists the neighbours of as many turns at a time as a bounded buffer holds: 512 MB, or more only
/// if one pivot needs it. The lists are nearly sorted by distance.
class DeviceLists {
public:
    DeviceLists(const TripletSetting& setting, std::int64_t points);

    using Count = std::function<void(const ListsView&)>;

    /// Calls `count`, which launches a kernel, for one bufferful after another. `turns` are sorted
    /// by plane.
    void forAll(std::span<const PivotTurn> turns, const Count& count);

private:
    /// Returns the turns that found no room.
    std::vector<PivotTurn> fill(std::span<const PivotTurn> turns, const Count& count);

    TripletSetting setting_;
    DeviceBuffer<Neighbour> neighbours_;
    DeviceBuffer<TripletTask> tasks_;
    std::size_t turnsAtOnce_ = 256;
    /// A list is sorted into this many shells of equal thickness; within one it is in any order.
    int shells_ = 512;
};

} // namespace trigon::correlation
