#pragma once

#include "correlation/triplets/neighbour_list.hpp"
#include "correlation/triplets/triplet_binning.hpp"

#include <array>

namespace trigon::correlation {

/// The float32 coordinates of one outer neighbour with a run of inner ones, as the bits that a
/// `SlotLookup` takes. Looking them up is left to a scalar loop, which is as fast as a vector
/// gather on some processors and much faster on others.
struct CellRun {
    static constexpr int longest = 128;
    using Column = std::array<std::uint32_t, longest + NeighbourList::padding>;

    /// Those that may be in a bin.
    int size = 0;
    Column places; ///< in the inner list
    Column shapes;
    /// The bits of the ratio if `ratiosWanted`; else the second slot's part of the cell's number.
    Column seconds;
    bool ratiosWanted = false;

    /// Those that only the recipe can place.
    int doubtful = 0;
    Column doubtfulPlaces;
};

/// What the SIMD loop needs of a `TripletBinning`.
struct CellGuesser {
    explicit CellGuesser(const TripletBinning& binning);

    TripletRule rule;
    const SlotTable* ratio;
    const SlotTable* shape;
    /// Fills `run` from the inner neighbours [first, last), at most `CellRun::longest`.
    void (*guess)(const CellGuesser& self, const Neighbour& outer, const NeighbourList& inner,
                  int first, int last, CellRun& run) = nullptr;
};

} // namespace trigon::correlation
