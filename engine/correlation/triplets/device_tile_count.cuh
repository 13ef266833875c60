#pragma once

#include "binning/device_histogram.cuh"
#include "correlation/triplets/device_guesser.cuh"
#include "correlation/triplets/device_lists.cuh"

#include <climits>

namespace trigon::correlation {

/// What an entry adds to. The first two have no regions, and all their cells in shared memory.
enum class Adding : std::uint8_t { Counts, FixedSums, Anything };

/// Inner neighbours that a lane keeps in registers.
constexpr int innersInLane(Adding adding)
{
    return adding == Adding::Anything ? 2 : 4;
}

/// The length of a warp's queue of doubts: twice what one staging can bring.
constexpr int mostDoubts = 2 * warpLanes * warpLanes;

struct TripletArguments {
    TripletSetting setting;
    ListsView lists;
    SlotTableArgument ratio;
    SlotTableArgument shape;
    HistogramWindow window;
    GlobalCells cells;
    unsigned* doubts = nullptr; ///< `mostDoubts` for each warp
    int regions = 0;
    int pivotRegion = 0; ///< the same for a whole launch
};

/// A warp at work on one task.
///
/// Where float32 leaves an entry in doubt, its lane queues that outer neighbour. The recipe takes
/// the queue afterwards, with all lanes at once, and while the tile needs no registers.
template <Scheme Kind, Adding What>
class TileCount {
public:
    __device__ TileCount(const TripletArguments& arguments, const BlockHistogram& histogram,
                         const DeviceGuesser<Kind>& guesser, Outer* staged)
        : in_(arguments), rule_(arguments.setting.rule), histogram_(histogram), guesser_(guesser),
          staged_(staged)
    {
    }

    __device__ void count(const TripletTask* task)
    {
        task_ = task;
        const int last = task->outerLast;
        int place = task->outerFirst;
        histogram_.reserve(max(last - place, 0) * depth * warpLanes);
        while (place < last) {
            int queued = 0;
            loadTile();
            for (; place < last && queued <= mostDoubts / 2; place += warpLanes) {
                const Staging ends = stage(place + laneIndex(), last);
                __syncwarp();
                unsigned doubts = addRun<Care::Masked>(ends.unmasked, ends.all);
                if constexpr (What != Adding::Anything) {
                    doubts |= addRun<Care::Even>(0, ends.even);
                    if constexpr (hasRatioAxis) {
                        doubts |= addRun<Care::ByRatio>(ends.even, ends.unmasked);
                    }
                }
                queued = enqueue(doubts, queued);
                __syncwarp();
            }
            settle(queued);
        }
    }

private:
    static constexpr int depth = innersInLane(What);
    static constexpr bool hasRatioAxis = DeviceGuesser<Kind>::hasRatioAxis;

    /// What an outer neighbour's entries with the tile need.
    enum class Care : std::uint8_t {
        Even,    ///< the tile is full, and lies in one second slot
        ByRatio, ///< it is full, and each entry has a second slot of its own
        Masked,  ///< some of its places give no entry
    };

    /// The staged neighbours lie in a run for each `Care`; these are the ends.
    struct Staging {
        int even;
        int unmasked;
        int all;
    };

    [[nodiscard]] __device__ int termStart() const
    {
        return in_.setting.terms.at(task_->pivot.group, task_->outerGroup, task_->innerGroup) *
               rule_.termCells();
    }

    [[nodiscard]] __device__ double weightWithPivot(const Neighbour& outer) const
    {
        return What == Adding::Counts
                   ? 1
                   : in_.setting.groups[task_->pivot.group].weight(task_->pivot.index) *
                         in_.setting.groups[task_->outerGroup].weight(outer.index);
    }

    [[nodiscard]] __device__ double weightOf(const Neighbour& inner) const
    {
        return What == Adding::Counts ? 1
                                      : in_.setting.groups[task_->innerGroup].weight(inner.index);
    }

    /// Lists lie in the buffer by group, so `Unsorted` can take each pair in rising order.
    [[nodiscard]] __device__ bool meet(int outerPlace, int innerPlace) const
    {
        return innerPlace < innerLast_ &&
               (Kind == Scheme::Unsorted ? outerPlace < innerPlace : outerPlace != innerPlace);
    }

    __device__ void loadTile()
    {
        innerFirst_ = task_->innerFirst;
        innerLast_ = innerFirst_ + task_->innerCount;
        nearest_ = INFINITY;
        farthest_ = 0;
#pragma unroll
        for (int k = 0; k < depth; ++k) {
            const Neighbour inner =
                in_.lists
                    .neighbours[min(innerFirst_ + k * warpLanes + laneIndex(), innerLast_ - 1)];
            inners_[k] = guesser_.asInner(inner);
            inners_[k].weight = weightOf(inner);
            nearest_ = fminf(nearest_, inner.size);
            farthest_ = fmaxf(farthest_, inner.size);
        }
        for (int distance = 1; distance < warpLanes; distance *= 2) {
            nearest_ = fminf(nearest_, __shfl_xor_sync(allLanes, nearest_, distance));
            farthest_ = fmaxf(farthest_, __shfl_xor_sync(allLanes, farthest_, distance));
        }
    }

    /// Each lane prepares an outer neighbour. Those that cannot meet the tile are left out.
    __device__ Staging stage(int place, int last)
    {
        const Neighbour neighbour = in_.lists.neighbours[min(place, last - 1)];
        Outer outer = guesser_.asOuter(neighbour);
        outer.cell = neighbour.outerCell + termStart();
        outer.place = place;
        outer.weight = weightWithPivot(neighbour);

        bool wanted = place < last && neighbour.outerCell >= 0;
        bool unmasked = What != Adding::Anything && innerLast_ - innerFirst_ == depth * warpLanes &&
                        (place < innerFirst_ || place >= innerLast_);
        bool even = unmasked;
        if constexpr (Kind != Scheme::Unsorted) {
            const std::uint32_t low = guesser_.ratioVerdict(neighbour.size, nearest_);
            const std::uint32_t high = guesser_.ratioVerdict(neighbour.size, farthest_);
            const int slot = SlotLookup::slotOf(low);
            const bool tiny = fminf(neighbour.size, nearest_) < rule_.tiny;
            const bool shared = slot == SlotLookup::slotOf(high) &&
                                !in_.ratio.lookup.inDoubt(low) && !in_.ratio.lookup.inDoubt(high) &&
                                !tiny;
            wanted = wanted && (!shared || guesser_.isRatioBin(slot));
            even = unmasked && shared;
            unmasked = even || (unmasked && hasRatioAxis && !tiny);
            outer.cell += even && hasRatioAxis ? slot * rule_.third.slotCount() : 0;
        }

        const unsigned evenLanes = lanesWhere(wanted && even);
        const unsigned unmaskedLanes = lanesWhere(wanted && unmasked);
        const unsigned wantedLanes = lanesWhere(wanted);
        const unsigned ahead = even ? 0 : (unmasked ? evenLanes : unmaskedLanes);
        const unsigned alike =
            (even ? evenLanes : (unmasked ? unmaskedLanes : wantedLanes)) & ~ahead;
        if (wanted) {
            staged_[__popc(ahead) + rankAmong(alike)] = outer;
        }
        return {__popc(evenLanes), __popc(unmaskedLanes), __popc(wantedLanes)};
    }

    struct Guess {
        std::uint32_t shape = 0; ///< the verdict
        int cell = 0;            ///< less the outer neighbour's part and the third slot
        bool inside = false;
        int clearness = 0; ///< positive if the rest is sure
    };

    template <Care Level>
    [[nodiscard]] __device__ Guess guess(const Outer& outer, int k) const
    {
        const Inner& inner = inners_[k];
        Guess guess{guesser_.shapeVerdict(outer, inner), inner.cell};
        guess.inside = rule_.third.isBin(SlotLookup::slotOf(guess.shape));
        guess.clearness = static_cast<int>(guess.shape & in_.shape.lookup.clearBits);
        if constexpr (Level != Care::Even && Kind != Scheme::Unsorted) {
            const std::uint32_t ratio = guesser_.ratioVerdict(outer.size, inner.size);
            guess.cell += hasRatioAxis ? SlotLookup::slotOf(ratio) * rule_.third.slotCount() : 0;
            guess.inside = guess.inside && guesser_.isRatioBin(SlotLookup::slotOf(ratio));
            guess.clearness =
                min(guess.clearness, static_cast<int>(ratio & in_.ratio.lookup.clearBits));
            if (Level == Care::Masked && fminf(outer.size, inner.size) < rule_.tiny) {
                guess.clearness = 0;
            }
        }
        if (Level == Care::Masked &&
            !meet(outer.place, innerFirst_ + k * warpLanes + laneIndex())) {
            guess.inside = false;
            guess.clearness = 1;
        }
        return guess;
    }

    /// The inner loop, over staged neighbours. Returns a bit for each one that this lane has left
    /// out because an entry was in doubt.
    template <Care Level>
    __device__ unsigned addRun(int first, int last)
    {
        constexpr bool lean = What == Adding::Counts && Level != Care::Masked;
        unsigned doubts = 0;
#pragma unroll lean ? 2 : 1
        for (int n = first; n < last; ++n) {
            const Outer outer = staged_[n];
            std::array<Guess, depth> guesses;
            int clearness = INT_MAX;
#pragma unroll
            for (int k = 0; k < depth; ++k) {
                guesses[k] = guess<Level>(outer, k);
                clearness = min(clearness, guesses[k].clearness);
            }
            if (clearness <= 0) {
                doubts |= 1U << n;
                continue;
            }
#pragma unroll
            for (int k = 0; k < depth; ++k) {
                const Guess& found = guesses[k];
                if constexpr (lean) { // cells outside the axes cost less than asking
                    countSlot(histogram_.counts() + outer.cell + found.cell, found.shape);
                } else if (found.inside) {
                    add(outer.cell + found.cell + SlotLookup::slotOf(found.shape),
                        outer.weight * inners_[k].weight, outer.place, inners_[k].region);
                }
            }
        }
        return doubts;
    }

    /// Adds 1 to `row[slotOf(verdict)]`, with one instruction for the address.
    __device__ static void countSlot(unsigned* row, std::uint32_t verdict)
    {
        static_assert(SlotLookup::slotShift == 16);
        constexpr unsigned upperHalfInBytes = sizeof(unsigned) << 8U;
        const unsigned address = __dp2a_lo(verdict, upperHalfInBytes,
                                           static_cast<unsigned>(__cvta_generic_to_shared(row)));
        atomicAdd(static_cast<unsigned*>(__cvta_shared_to_generic(address)), 1U);
    }

    [[nodiscard]] __device__ unsigned* queue() const
    {
        return in_.doubts + (blockIdx.x * blockDim.x + threadIdx.x) / warpLanes * mostDoubts;
    }

    /// Returns the queue's new length.
    __device__ int enqueue(unsigned doubts, int queued) const
    {
        for (unsigned lanes = lanesWhere(doubts != 0); lanes != 0;
             lanes = lanesWhere(doubts != 0)) {
            if (doubts != 0) {
                const int place = staged_[__ffs(static_cast<int>(doubts)) - 1].place;
                queue()[queued + rankAmong(lanes)] =
                    (place - task_->outerFirst) * warpLanes + laneIndex();
                doubts &= doubts - 1;
            }
            queued += __popc(lanes);
        }
        return queued;
    }

    /// Adds all entries of the queue by the recipe.
    __device__ void settle(int queued) const
    {
        const auto corner = [&](int group, int index) {
            return Corner{in_.setting.groups[group].tree.points[index], Corner::idOf(group, index)};
        };
#pragma unroll 1
        for (int n = laneIndex(); n < queued * depth; n += warpLanes) {
            const unsigned doubt = queue()[n / depth];
            const int outerPlace = task_->outerFirst + doubt / warpLanes;
            const int innerPlace = innerFirst_ + n % depth * warpLanes + doubt % warpLanes;
            if (!meet(outerPlace, innerPlace)) {
                continue;
            }
            const Neighbour& outer = in_.lists.neighbours[outerPlace];
            const Neighbour& inner = in_.lists.neighbours[innerPlace];
            const int cell = rule_.exactCell(corner(task_->pivot.group, task_->pivot.index),
                                             corner(task_->outerGroup, outer.index),
                                             corner(task_->innerGroup, inner.index));
            if (cell >= 0) {
                add(termStart() + cell, weightWithPivot(outer) * weightOf(inner), outerPlace,
                    inner.region);
            }
        }
        __syncwarp();
    }

    __device__ void add(int cell, double weight, int outerPlace, int innerRegion) const
    {
        if constexpr (What == Adding::Counts) {
            atomicAdd(histogram_.counts() + cell, 1U);
        } else if constexpr (What == Adding::FixedSums) {
            histogram_.addFixed(cell, weight);
        } else {
            histogram_.add(cell, weight);
            if (in_.regions > 0) {
                forFurtherPlanes(in_.regions, in_.pivotRegion,
                                 in_.lists.neighbours[outerPlace].region, innerRegion,
                                 [&](std::size_t plane) {
                                     in_.cells.add(plane * rule_.planeCells() + cell, weight);
                                 });
            }
        }
    }

    const TripletArguments& in_;
    const TripletRule& rule_;
    BlockHistogram histogram_;
    DeviceGuesser<Kind> guesser_;
    Outer* staged_;

    const TripletTask* task_ = nullptr;
    std::array<Inner, depth> inners_;
    int innerFirst_ = 0;
    int innerLast_ = 0;
    float nearest_ = 0;
    float farthest_ = 0;
};

} // namespace trigon::correlation
