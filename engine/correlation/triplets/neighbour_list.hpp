#pragma once

#include "binning/slot_finder.hpp"
#include "correlation/counting/group.hpp"
#include "correlation/triplets/triplet_binning.hpp"

#include <vector>

namespace trigon::correlation {

/// A rule, with quicker ways to the slots of a distance.
struct NeighbourRule {
    explicit NeighbourRule(const TripletBinning& binning)
        : rule(binning.rule()), first(binning.axis(0)), second(binning.axis(1))
    {
    }

    TripletRule rule;
    SlotFinder first;
    SlotFinder second;
};

/// The neighbours of one pivot in one group, by rising distance.
class NeighbourList {
public:
    /// The columns run on for this many harmless entries, so that whole vectors can be loaded.
    static constexpr std::size_t padding = 16;

    void gather(const NeighbourRule& how, const Corner& pivot, const GroupView& group,
                int groupNumber);
    void clear() { neighbours.clear(); }
    [[nodiscard]] int size() const { return static_cast<int>(neighbours.size()); }

    std::vector<Neighbour> neighbours;
    /// The same by column, for SIMD.
    std::vector<float> x, y, z, sizes;
    std::vector<std::int32_t> innerCells;

private:
    std::vector<int> near_;
    std::vector<Neighbour> unsorted_;
    std::vector<std::uint64_t> keys_;
};

} // namespace trigon::correlation
