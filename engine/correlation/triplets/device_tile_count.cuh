#pragma once

#include "correlation/triplets/device_tile.cuh"

namespace trigon::correlation {

/// The length of a warp's queue of doubts: twice what one staging can bring.
constexpr int mostDoubts = 2 * warpLanes * warpLanes;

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
          tile_(arguments, guesser), staged_(staged)
    {
    }

    __device__ void count(const TripletTask* task)
    {
        task_ = task;
        termStart_ = in_.setting.terms.at(task->pivot.group, task->outerGroup, task->innerGroup) *
                     rule_.termCells();
        const int last = task->outerLast;
        int place = task->outerFirst;
        histogram_.reserve(max(last - place, 0) * depth * warpLanes);
        while (place < last) {
            int queued = 0;
            tile_.load(*task);
            for (; place < last && queued <= mostDoubts / 2; place += warpLanes) {
                const Staging ends = stage(place + laneIndex(), last);
                if (ends.all > 0) {
                    queued = enqueue(addStaged(ends), ends.all, queued);
                    __syncwarp();
                }
            }
            settle(queued);
        }
    }

private:
    static constexpr int depth = innersInLane(What);

    /// The staged neighbours lie in a run for each `Care`; these are the ends.
    struct Staging {
        int even = 0;
        int byRatio = 0;
        int all = 0;
    };

    [[nodiscard]] __device__ double weightWithPivot(const Neighbour& outer) const
    {
        return in_.setting.groups[task_->pivot.group].weight(task_->pivot.index) *
               in_.setting.groups[task_->outerGroup].weight(outer.index);
    }

    /// Each lane prepares an outer neighbour. Those that cannot meet the tile are left out.
    __device__ Staging stage(int place, int last)
    {
        const Neighbour neighbour = in_.lists.neighbours[min(place, last - 1)];
        const auto meeting = tile_.meet(neighbour, place);
        const bool wanted = meeting.wanted && place < last;
        const unsigned all = lanesWhere(wanted);
        if (all == 0) {
            return {};
        }
        Outer outer = guesser_.asOuter(neighbour);
        outer.cell = neighbour.outerCell + termStart_ + meeting.cell;
        outer.place = place;
        if constexpr (What == Adding::Counts) {
            outer.cell = static_cast<int>(histogram_.addressOf(outer.cell));
        } else {
            outer.weight = weightWithPivot(neighbour);
        }

        const bool isEven = meeting.care == Care::Even;
        const bool isMasked = meeting.care == Care::Masked;
        const unsigned even = lanesWhere(isEven) & all;
        const unsigned unmasked = lanesWhere(!isMasked) & all;
        const unsigned ahead = isEven ? 0 : (isMasked ? unmasked : even);
        const unsigned alike = (isEven ? even : (isMasked ? all : unmasked)) & ~ahead;
        if (wanted) {
            staged_[__popc(ahead) + rankAmong(alike)] = outer;
        }
        __syncwarp();
        return {__popc(even), __popc(unmasked), __popc(all)};
    }

    /// Returns a bit for each staged neighbour, the last one's lowest, that this lane has left out
    /// because an entry was in doubt.
    __device__ unsigned addStaged(Staging ends)
    {
        unsigned added = ~0U;
        if constexpr (What != Adding::Anything) {
            addRun<Care::Even>(0, ends.even, added);
            if constexpr (Tile<Kind, What>::hasRatioAxis) {
                addRun<Care::ByRatio>(ends.even, ends.byRatio, added);
            }
        }
        addRun<Care::Masked>(ends.byRatio, ends.all, added);
        return ~added;
    }

    /// The inner loop. It shifts a bit into `added` for each neighbour.
    template <Care Level>
    __device__ void addRun(int first, int last, unsigned& added)
    {
        constexpr bool lean = What == Adding::Counts && Level != Care::Masked;
#pragma unroll lean ? (Level == Care::Even ? 4 : 2) : 1
        for (int n = first; n < last; ++n) {
            const Outer outer = staged_[n];
            std::array<Guess, depth> guesses;
            int clearness = 1;
#pragma unroll
            for (int k = 0; k < depth; ++k) {
                guesses[k] = tile_.template guess<Level>(outer, k);
                clearness = min(clearness, guesses[k].clearness);
            }
            const unsigned sure = max(clearness, 0);
            added = 2 * added + sure;
#pragma unroll
            for (int k = 0; k < depth; ++k) {
                const Guess& found = guesses[k];
                if constexpr (What == Adding::Counts) {
                    // The rest go to the row's first cell, which is outside the third axis.
                    countVerdict(outer.cell, found.shape + (found.cell << SlotLookup::slotShift),
                                 found.wanted ? sure : 0);
                } else if (sure != 0 && found.wanted) {
                    add(outer.cell + found.cell + SlotLookup::slotOf(found.shape),
                        outer.weight * tile_[k].weight);
                }
            }
        }
    }

    [[nodiscard]] __device__ unsigned* queue() const
    {
        return in_.doubts + (blockIdx.x * blockDim.x + threadIdx.x) / warpLanes * mostDoubts;
    }

    /// Returns the queue's new length.
    __device__ int enqueue(unsigned doubts, int staged, int queued) const
    {
        for (unsigned lanes = lanesWhere(doubts != 0); lanes != 0;
             lanes = lanesWhere(doubts != 0)) {
            if (doubts != 0) {
                const int place = staged_[staged - __ffs(static_cast<int>(doubts))].place;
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
            const int innerPlace = tile_.placeOf(n % depth, doubt % warpLanes);
            if (!tile_.pairs(outerPlace, innerPlace)) {
                continue;
            }
            const Neighbour& outer = in_.lists.neighbours[outerPlace];
            const Neighbour& inner = in_.lists.neighbours[innerPlace];
            const int cell = rule_.exactCell(corner(task_->pivot.group, task_->pivot.index),
                                             corner(task_->outerGroup, outer.index),
                                             corner(task_->innerGroup, inner.index));
            if (cell >= 0) {
                add(termStart_ + cell,
                    weightWithPivot(outer) *
                        in_.setting.groups[task_->innerGroup].weight(inner.index));
            }
        }
        __syncwarp();
    }

    __device__ void add(int cell, double weight) const
    {
        if constexpr (What == Adding::Counts) {
            atomicAdd(histogram_.counts() + cell, 1U);
        } else if constexpr (What == Adding::FixedSums) {
            histogram_.addFixed(cell, weight);
        } else {
            histogram_.add(cell, weight);
        }
    }

    const TripletArguments& in_;
    const TripletRule& rule_;
    BlockHistogram histogram_;
    DeviceGuesser<Kind> guesser_;
    Tile<Kind, What> tile_;
    Outer* staged_;

    const TripletTask* task_ = nullptr;
    int termStart_ = 0;
};

} // namespace trigon::correlation
