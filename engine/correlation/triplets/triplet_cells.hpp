#pragma once

#include "correlation/triplets/neighbour_list.hpp"
#include "correlation/triplets/triplet_binning.hpp"

#include <array>

namespace trigon::correlation {

/// The verdicts on one outer neighbour with a run of inner ones.
struct CellRun {
    static constexpr int longest = 128;

    int sure = 0;
    std::array<std::int32_t, longest + NeighbourList::padding> cells;  ///< less the outer's part
    std::array<std::int32_t, longest + NeighbourList::padding> places; ///< in the inner list
    int doubtful = 0;
    std::array<std::int32_t, longest + NeighbourList::padding> doubtfulPlaces;
};

/// What the SIMD loop needs of a `TripletBinning`.
struct CellGuesser {
    explicit CellGuesser(const TripletBinning& binning);

    TripletRule rule;
    const SlotTable* ratio;
    const SlotTable* shape;
    /// Sorts the inner neighbours [first, last), at most `CellRun::longest`, into those surely in
    /// a bin, those in doubt, and those surely outside, which it drops.
    void (*guess)(const CellGuesser& self, const Neighbour& outer, const NeighbourList& inner,
                  int first, int last, CellRun& run) = nullptr;
};

} // namespace trigon::correlation
