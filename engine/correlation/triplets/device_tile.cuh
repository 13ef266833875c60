#pragma once

#include "binning/device_histogram.cuh"
#include "correlation/triplets/device_guesser.cuh"
#include "correlation/triplets/device_lists.cuh"

namespace trigon::correlation {

/// What an entry adds to. The first two have all cells of a plane in shared memory.
enum class Adding : std::uint8_t { Counts, FixedSums, Anything };

/// `Adding::Counts` carries an entry's cell within its term in the slot of a verdict.
constexpr int mostPackedCells = 0x7FFF;

/// Inner neighbours that a lane keeps in registers.
constexpr int innersInLane(Adding adding)
{
    return adding == Adding::Anything ? 2 : 4;
}

struct TripletArguments {
    TripletSetting setting;
    ListsView lists;
    SlotTableArgument ratio;
    SlotTableArgument shape;
    HistogramWindow window;
    GlobalCells cells;
    unsigned* doubts = nullptr; ///< `mostDoubts` for each warp
};

/// What an outer neighbour's entries with a tile need.
enum class Care : std::uint8_t {
    Even,    ///< the tile is full, and lies in one second slot
    ByRatio, ///< it is full, and each entry has a second slot of its own
    Masked,  ///< some of its places give no entry
};

/// An entry's place in the histogram, as float32 tells it.
struct Guess {
    std::uint32_t shape = 0; ///< the verdict on the third axis
    int cell = 0;            ///< less the outer neighbour's part and the verdict's slot
    bool wanted = false;
    int clearness = 0; ///< positive if the rest is sure
};

/// The inner neighbours of a task, in the registers of a warp.
template <Scheme Kind, Adding What>
class Tile {
public:
    static constexpr int depth = innersInLane(What);
    static constexpr bool hasRatioAxis = DeviceGuesser<Kind>::hasRatioAxis;

    /// How an outer neighbour meets the tile.
    struct Meeting {
        bool wanted = false;
        Care care = Care::Masked;
        int cell = 0; ///< the second slot's part, if the care is `Even`
    };

    __device__ Tile(const TripletArguments& arguments, const DeviceGuesser<Kind>& guesser)
        : in_(arguments), rule_(arguments.setting.rule), guesser_(guesser)
    {
    }

    __device__ void load(const TripletTask& task)
    {
        first_ = task.innerFirst;
        last_ = first_ + task.innerCount;
        nearest_ = INFINITY;
        farthest_ = 0;
#pragma unroll
        for (int k = 0; k < depth; ++k) {
            const Neighbour inner = in_.lists.neighbours[min(placeOf(k, laneIndex()), last_ - 1)];
            inners_[k] = guesser_.asInner(inner);
            if constexpr (What == Adding::Counts && !hasRatioAxis) {
                // Into the upper half. The compiler would move a plain shift into the inner loop.
                inners_[k].cell = static_cast<int>(__byte_perm(inners_[k].cell, 0, 0x1032));
            } else if constexpr (What != Adding::Counts) {
                inners_[k].weight = in_.setting.groups[task.innerGroup].weight(inner.index);
            }
            nearest_ = fminf(nearest_, inner.size);
            farthest_ = fmaxf(farthest_, inner.size);
        }
        for (int distance = 1; distance < warpLanes; distance *= 2) {
            nearest_ = fminf(nearest_, __shfl_xor_sync(allLanes, nearest_, distance));
            farthest_ = fmaxf(farthest_, __shfl_xor_sync(allLanes, farthest_, distance));
        }
    }

    /// This lane's `k`th inner neighbour.
    [[nodiscard]] __device__ const Inner& operator[](int k) const { return inners_[k]; }
    [[nodiscard]] __device__ int placeOf(int k, int lane) const
    {
        return first_ + k * warpLanes + lane;
    }

    /// Lists lie in the buffer by group, so `Unsorted` can take each pair in rising order.
    [[nodiscard]] __device__ bool pairs(int outerPlace, int innerPlace) const
    {
        return innerPlace < last_ &&
               (Kind == Scheme::Unsorted ? outerPlace < innerPlace : outerPlace != innerPlace);
    }

    [[nodiscard]] __device__ Meeting meet(const Neighbour& outer, int place) const
    {
        const bool full = What != Adding::Anything && last_ - first_ == depth * warpLanes &&
                          (place < first_ || place >= last_);
        if constexpr (Kind == Scheme::Unsorted) {
            return {outer.outerCell >= 0, full ? Care::Even : Care::Masked};
        } else {
            const std::uint32_t low = guesser_.ratioVerdict(outer.size, nearest_);
            const std::uint32_t high = guesser_.ratioVerdict(outer.size, farthest_);
            const int slot = SlotLookup::slotOf(low);
            const bool tiny = fminf(outer.size, nearest_) < rule_.tiny;
            const bool shared = slot == SlotLookup::slotOf(high) &&
                                !in_.ratio.lookup.inDoubt(low) && !in_.ratio.lookup.inDoubt(high) &&
                                !tiny;
            const bool wanted = outer.outerCell >= 0 && (!shared || guesser_.isRatioBin(slot));
            if (full && shared) {
                return {wanted, Care::Even, hasRatioAxis ? slot * rule_.third.slotCount() : 0};
            }
            return {wanted, full && hasRatioAxis && !tiny ? Care::ByRatio : Care::Masked};
        }
    }

    template <Care Level>
    [[nodiscard]] __device__ Guess guess(const Outer& outer, int k) const
    {
        const Inner& inner = inners_[k];
        Guess guess{guesser_.shapeVerdict(outer, inner), inner.cell};
        // For a plain count, cells outside the axes cost less than asking.
        constexpr bool anyCell = What == Adding::Counts;
        guess.wanted = anyCell || rule_.third.isBin(SlotLookup::slotOf(guess.shape));
        if constexpr (anyCell) { // the addition that makes the verdict takes a third term for free
            guess.shape += guess.cell;
            guess.cell = 0;
        }
        guess.clearness = static_cast<int>(guess.shape & in_.shape.lookup.clearBits);
        if constexpr (Level != Care::Even && Kind != Scheme::Unsorted) {
            const std::uint32_t ratio = guesser_.ratioVerdict(outer.size, inner.size);
            const int slot = SlotLookup::slotOf(ratio);
            guess.cell += hasRatioAxis ? slot * rule_.third.slotCount() : 0;
            guess.wanted = guess.wanted && ((anyCell && hasRatioAxis) || guesser_.isRatioBin(slot));
            guess.clearness =
                min(guess.clearness, static_cast<int>(ratio & in_.ratio.lookup.clearBits));
            if (Level == Care::Masked && fminf(outer.size, inner.size) < rule_.tiny) {
                guess.clearness = 0;
            }
        }
        if (Level == Care::Masked && !pairs(outer.place, placeOf(k, laneIndex()))) {
            guess.wanted = false;
            guess.clearness = 1;
        }
        return guess;
    }

private:
    const TripletArguments& in_;
    const TripletRule& rule_;
    DeviceGuesser<Kind> guesser_;

    std::array<Inner, depth> inners_;
    int first_ = 0; ///< places in the buffer of all lists
    int last_ = 0;
    float nearest_ = 0;
    float farthest_ = 0;
};

} // namespace trigon::correlation
