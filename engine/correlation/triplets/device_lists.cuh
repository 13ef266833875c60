#pragma once

#include "correlation/counting/counter.hpp"
#include "correlation/counting/device_groups.cuh"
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
    int tileSize = 0;
    double longestStep = 0; ///< to a neighbour; less than the rule's radius in a small catalog
};

/// The lists and tasks of some pivots, on the GPU.
struct ListsView {
    struct Totals {
        unsigned long long asked = 0; ///< neighbours in the low 36 bits, tasks above them
        unsigned tasks = 0;           ///< that were written
        unsigned leftOver = 0;        ///< pivots that found no room
        unsigned tickets = 0;
    };

    Neighbour* neighbours = nullptr;
    TripletTask* tasks = nullptr;
    Totals* totals = nullptr;
};

/// Lists the neighbours of as many pivots at a time as a bounded buffer holds: 512 MB, or more only
/// if one pivot needs it. The lists are nearly sorted by distance.
class DeviceLists {
public:
    DeviceLists(const TripletSetting& setting, std::int64_t points);

    /// Calls `count`, which launches a kernel, for one bufferful after another.
    void forAll(std::span<const Scatter::Item> pivots,
                const std::function<void(const ListsView&)>& count);

private:
    /// Returns the pivots that found no room.
    std::vector<Scatter::Item> fill(std::span<const Scatter::Item> pivots,
                                    const std::function<void(const ListsView&)>& count);

    TripletSetting setting_;
    DeviceBuffer<Neighbour> neighbours_;
    DeviceBuffer<TripletTask> tasks_;
    DeviceBuffer<ListsView::Totals> totals_{1};
    std::size_t pivotsAtOnce_ = 256;
    /// A list is sorted into this many shells of equal thickness; within one it is in any order.
    int shells_ = 512;
};

} // namespace trigon::correlation
