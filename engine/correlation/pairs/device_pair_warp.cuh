#pragma once

#include "binning/device_histogram.cuh"
#include "binning/device_slot_table.cuh"
#include "correlation/counting/counter.hpp"
#include "correlation/counting/device_groups.cuh"
#include "correlation/counting/device_planes.cuh"
#include "correlation/pairs/pair_rule.hpp"

#include <climits>

namespace trigon::correlation {

/// A position as the sum of two floats, in units near the reach. Differences of these are good to
/// a float's last digits however far the points lie from the origin.
struct alignas(16) SplitPoint {
    Vec3f high;
    int index = 0;
    Vec3f low;

    __device__ static SplitPoint of(Vec3d point, int index)
    {
        SplitPoint split{{}, index, {}};
        for (int axis = 0; axis < 3; ++axis) {
            split.high[axis] = static_cast<float>(point[axis]);
            split.low[axis] = static_cast<float>(point[axis] - split.high[axis]);
        }
        return split;
    }

    [[nodiscard]] __device__ Vec3f from(Vec3f origin) const { return (high - origin) + low; }
};

struct PairItem {
    Scatter::Item leaf;
    int slice = 0;
};

struct PairArguments {
    PairRule rule;
    Space space;
    GroupViews groups;
    std::array<const SplitPoint*, mostGroups> split{};
    int groupCount = 0;
    TermTable terms;
    int regions = 0;

    double scale = 1; ///< from Mpc/h to the units of `SplitPoint`; a power of two
    float radius = 0; ///< of the rule, in those units, with slack for the high parts alone
    float halfHeight = 0;
    float compactSquare = 0; ///< the square of the rule's radius, without slack
    float tinySquare = 0;    ///< vectors shorter than its root have no trustworthy direction
    SlotTableArgument first;
    SlotTableArgument second;

    HistogramWindow window;
    GlobalCells cells;
    int planeCells = 0;

    int slices = 1;
    const Turn<PairItem>* turns = nullptr;
    PlaneQueue* queues = nullptr;
    int queueCount = 0;

    /// For `turnsOf`.
    template <typename Mark>
    __device__ void forPlanesOf(PairItem item, Mark mark) const
    {
        const auto regionIn = [&](int group, int leaf) {
            const std::int64_t last = groups[group].tree.size - 1;
            return groups[group].region(
                std::min<std::int64_t>(leaf * leafSize + laneIndex(), last));
        };
        const auto [ownGroup, ownLeaf] = item.leaf;
        const int own = regionIn(ownGroup, ownLeaf);
        mark(own);
        const bool mixed = lanesWhere(own != __shfl_sync(allLanes, own, 0)) != 0;
        const Bounds home = groups[ownGroup].tree.boundsOf(0, ownLeaf);
        for (int group = ownGroup; group < groupCount; ++group) {
            const auto meet = [&, group](int leaf) {
                if (leaf % slices == item.slice && (mixed || regionIn(group, leaf) != own)) {
                    mark(regions + regionIn(group, leaf));
                }
            };
            walkAsWarp(
                groups[group].tree,
                [&](const Bounds& node) { return rule.spans(space.gap(home, node)); }, meet,
                group == ownGroup ? ownLeaf : 0);
        }
    }
};

/// A warp whose lanes each hold a pivot of one leaf. `Plain`: r alone, no weights, and all cells of
/// a plane in shared memory.
///
/// The loops over partners only note the pairs that float32 leaves in doubt, as a bit for each
/// partner, the last one's lowest. The recipe takes those afterwards.
template <bool Plain>
class PairWarp {
public:
    __device__ PairWarp(const PairArguments& arguments, BlockHistogram histogram,
                        SharedSlotTable first, SharedSlotTable second, SplitPoint* staged)
        : in_(arguments), histogram_(histogram), first_(first), second_(second), staged_(staged)
    {
    }

    __device__ void count(const Turn<PairItem>& turn)
    {
        const auto [leaf, slice] = turn.item;
        plane_ = turn.plane;
        own_ = &in_.groups[leaf.group];
        index_ = leaf.index * leafSize + laneIndex();
        for (int group = leaf.group; group < in_.groupCount; ++group) {
            const int term = in_.terms.at(leaf.group, group);
            if (term == TermTable::none) {
                continue;
            }
            group_ = group;
            termStart_ = term * in_.rule.termCells();
            const TreeView& tree = in_.groups[group].tree;
            const bool inReach = laneIndex() < in_.space.images() &&
                                 in_.rule.spans(gapBetween(homeOf(leaf, laneIndex()),
                                                           tree.boundsOf(tree.rootHeight, 0)));
            for (unsigned images = lanesWhere(inReach); images != 0; images &= images - 1) {
                image_ = __ffs(static_cast<int>(images)) - 1;
                countImage(leaf, slice);
            }
        }
    }

private:
    /// The pivots move, and not their partners.
    [[nodiscard]] __device__ Bounds homeOf(Scatter::Item leaf, int image) const
    {
        return own_->tree.boundsOf(0, leaf.index).shifted(-1.0 * in_.space.shiftOfImage(image));
    }

    [[nodiscard]] __device__ bool takesPivot() const
    {
        const int region = own_->region(index_);
        return in_.regions == 0 ||
               (plane_ < in_.regions ? region == plane_ : in_.regions + region != plane_);
    }

    [[nodiscard]] __device__ bool takesPartner(int index) const
    {
        return in_.regions == 0 || plane_ < in_.regions ||
               in_.regions + in_.groups[group_].region(index) == plane_;
    }

    __device__ void countImage(Scatter::Item leaf, int slice)
    {
        const Bounds home = homeOf(leaf, image_);
        const Vec3f low = SplitPoint::of(in_.scale * home.low, 0).high;
        const Vec3f high = SplitPoint::of(in_.scale * home.high, 0).high;
        const bool present = index_ < own_->tree.size && takesPivot();
        const Vec3d position = own_->tree.points[present ? index_ : 0];
        pivot_ = SplitPoint::of(in_.scale * (position - in_.space.shiftOfImage(image_)), 0);
        // Partners up to this index are no pair: all of them for a lane without a pivot.
        pivot_.index = !present ? INT_MAX : (group_ == leaf.group ? index_ : -1);

        // Seen from the centre of a small leaf, one float is enough for a coordinate.
        const Vec3f centre = 0.5F * (low + high);
        const Vec3f fromCentre = pivot_.from(centre);
        const bool compact = Plain && lanesWhere(present && dot(fromCentre, fromCentre) <=
                                                                in_.compactSquare) == allLanes;

        const TreeView& tree = in_.groups[group_].tree;
        const auto meet = [&](int other) {
            if (in_.slices > 1 && other % in_.slices != slice) {
                return;
            }
            const int index = other * leafSize + laneIndex();
            const SplitPoint partner = in_.split[group_][index < tree.size ? index : 0];
            const unsigned near = lanesWhere(
                index < tree.size && inReach(partner.high, low, high) && takesPartner(index));
            const bool quick = compact && (group_ != leaf.group || other != leaf.index);
            if ((near >> laneIndex() & 1U) != 0) {
                staged_[rankAmong(near)] =
                    quick ? SplitPoint{partner.from(centre), partner.index, {}} : partner;
            }
            histogram_.reserve(leafSize * leafSize);
            __syncwarp();
            const int count = __popc(near);
            settle(quick ? countQuickly(fromCentre, count) : countStaged(count), count);
            __syncwarp();
        };
        walkAsWarp(
            tree, [&](const Bounds& node) { return in_.rule.spans(gapBetween(home, node)); }, meet,
            group_ == leaf.group ? leaf.index : 0);
    }

    [[nodiscard]] __device__ bool inReach(Vec3f point, Vec3f low, Vec3f high) const
    {
        Vec3f gap;
        for (int axis = 0; axis < 3; ++axis) {
            gap[axis] = fmaxf(0, fmaxf(low[axis] - point[axis], point[axis] - high[axis]));
        }
        const bool tooHigh = gap.z > in_.halfHeight;
        gap.z = in_.rule.cylinder() ? 0 : gap.z;
        return !tooHigh && !(dot(gap, gap) > in_.radius * in_.radius);
    }

    /// The staged partners are seen from the same point as `pivot`, and each is a pair with it.
    __device__ unsigned countQuickly(Vec3f pivot, int count) const
    {
        constexpr int width = 4;
        unsigned added = ~0U;
        int n = 0;
#pragma unroll 1
        for (; n + width <= count; n += width) {
            countSome<width>(pivot, staged_ + n, added);
        }
#pragma unroll 1
        for (; n < count; ++n) {
            countSome<1>(pivot, staged_ + n, added);
        }
        return ~added;
    }

    /// No load may pass an atomic addition, so those of several partners go first.
    template <int Width>
    __device__ void countSome(Vec3f pivot, const SplitPoint* partners, unsigned& added) const
    {
        const SlotLookup& lookup = in_.first.lookup;
        std::array<std::uint32_t, Width> verdicts;
#pragma unroll
        for (int n = 0; n < Width; ++n) {
            const SplitPoint partner = partners[n];
            const Vec3f step = partner.high - pivot;
            verdicts[n] = first_.verdictAtHalf(
                fmaf(dot(step, step), lookup.scale / 2, (1 + lookup.offset) / 2));
        }
#pragma unroll
        for (const std::uint32_t verdict : verdicts) {
            const unsigned sure = max(min(static_cast<int>(verdict & lookup.clearBits), 1), 0);
            added = 2 * added + sure;
            countVerdict(histogram_.addressOf(termStart_), verdict, sure);
        }
    }

    __device__ unsigned countStaged(int count) const
    {
        unsigned doubts = 0;
#pragma unroll 2
        for (int n = 0; n < count; ++n) {
            const SplitPoint partner = staged_[n];
            const Vec3f step = (partner.high - pivot_.high) + (partner.low - pivot_.low);
            int cell = 0;
            const bool sure =
                Plain ? guessDistance(dot(step, step), cell) : guess(step, partner, cell);
            const bool paired = partner.index > pivot_.index;
            doubts = 2 * doubts + (paired && !sure ? 1 : 0);
            if (paired && sure) {
                add(cell, partner.index);
            }
        }
        return doubts;
    }

    __device__ void settle(unsigned doubts, int count) const
    {
        const PairRule& rule = in_.rule;
        for (; doubts != 0; doubts &= doubts - 1) {
            const int partner = staged_[count - __ffs(static_cast<int>(doubts))].index;
            const Vec3d a = own_->tree.points[index_];
            const Vec3d b = in_.groups[group_].tree.points[partner];
            const auto [first, second] =
                rule.coordinates(a, b, (b - a) + in_.space.shiftOfImage(image_));
            add(rule.cellOf(rule.first.slotOf(first), rule.second.slotOf(second)), partner);
        }
    }

    __device__ bool guessDistance(float squared, int& slot) const
    {
        const SlotLookup& lookup = in_.first.lookup;
        const std::uint32_t verdict = first_.verdict(squared * lookup.scale + lookup.offset);
        slot = SlotLookup::slotOf(verdict);
        return !lookup.inDoubt(verdict);
    }

    /// The float32 twin of `PairRule::coordinates`. False if its cell may be wrong.
    __device__ bool guess(Vec3f step, const SplitPoint& partner, int& cell) const
    {
        const PairRule& rule = in_.rule;
        float first = dot(step, step);
        float second = fabsf(step.z);
        bool sure = true;
        if (rule.cylinder()) {
            first = step.x * step.x + step.y * step.y;
        } else if (rule.midpoint) {
            const Vec3f sight = (partner.high + pivot_.high) + (partner.low + pivot_.low);
            sure = dot(sight, sight) > in_.tinySquare && first > in_.tinySquare;
            second = fabsf(dot(step, sight)) * rsqrtf(dot(sight, sight));
            first -= rule.form == PairForm::Projected ? second * second : 0;
        }
        if (rule.form == PairForm::WithCosine) {
            sure = sure && first > in_.tinySquare;
            second *= rsqrtf(first);
        }
        int firstSlot = 0;
        int secondSlot = 0;
        sure = guessDistance(first, firstSlot) && sure;
        if (rule.form != PairForm::Distance) {
            const SlotLookup& lookup = in_.second.lookup;
            const std::uint32_t verdict = second_.verdict(second * lookup.scale + lookup.offset);
            secondSlot = SlotLookup::slotOf(verdict);
            sure = sure && !lookup.inDoubt(verdict);
        }
        cell = rule.cellOf(firstSlot, secondSlot);
        return sure;
    }

    /// `cell` is within the term, or -1.
    __device__ void add(int cell, int partner) const
    {
        if constexpr (Plain) {
            atomicAdd(histogram_.counts() + termStart_ + max(cell, 0), 1U);
        } else if (cell >= 0) {
            histogram_.add(termStart_ + cell,
                           own_->weight(index_) * in_.groups[group_].weight(partner));
        }
    }

    const PairArguments& in_;
    BlockHistogram histogram_;
    SharedSlotTable first_;
    SharedSlotTable second_;
    SplitPoint* staged_;

    const GroupView* own_ = nullptr;
    int index_ = 0;
    int plane_ = 0;
    SplitPoint pivot_;
    int group_ = 0;
    int image_ = 0;
    int termStart_ = 0;
};

} // namespace trigon::correlation
