#pragma once

#include "correlation/triplets/neighbour_list.hpp"
#include "correlation/triplets/triplet_binning.hpp"

#include <array>

namespace trigon::correlation {

/// Pairs of a pivot's neighbours, and their cells as float32 tells them. A batch takes the runs of
/// many outer neighbours, since a short list would spend more on calls than on entries.
struct CellBatch {
    static constexpr int longestRun = 128;
    static constexpr int mostEntries = 1024;
    using Column = std::array<std::int32_t, mostEntries + NeighbourList::padding>;

    /// An outer neighbour with the inner ones [first, last), all by their places in the lists.
    struct Run {
        int outer = 0;
        int first = 0;
        int last = 0;
    };

    std::vector<Run> runs;
    int size = 0; ///< the *entries* of all runs, which are numbered through
    bool entriesWanted = false;

    /// For each entry, the coordinate of its third axis, and its cell less that axis's slot.
    std::array<float, std::tuple_size_v<Column>> shapes;
    Column rows;
    /// The entries that are sure and may be in a bin: their cells in term 0, and their numbers if
    /// wanted.
    std::size_t sure = 0;
    Column cells;
    Column entries;
    /// Those that only the recipe can decide.
    std::vector<int> doubts;
};

/// What the SIMD loop needs of a `TripletBinning`.
struct CellGuesser {
    explicit CellGuesser(const TripletBinning& binning);

    TripletRule rule;
    const SlotTable* ratio;
    const SlotTable* shape;
    /// Fills in the rest of `batch` from its runs.
    void (*guess)(const CellGuesser& self, const NeighbourList& outers, const NeighbourList& inners,
                  CellBatch& batch) = nullptr;
};

} // namespace trigon::correlation
