#pragma once

#include "correlation/counting/group.hpp"
#include "correlation/triplets/triplet_rule.hpp"

#include <vector>

namespace trigon::correlation {

/// The neighbours of one pivot in one group, by rising distance.
class NeighbourList {
public:
    /// The columns run on for this many harmless entries, so that whole vectors can be loaded.
    static constexpr std::size_t padding = 16;

    void gather(const TripletRule& rule, const Corner& pivot, const GroupView& group,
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
