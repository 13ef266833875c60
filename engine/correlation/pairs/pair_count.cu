#include "binning/device_histogram.cuh"
#include "binning/device_slot_table.cuh"
#include "correlation/counting/device_groups.cuh"
#include "correlation/pairs/pair_binning.hpp"

#include <climits>
#include <cmath>

namespace trigon::correlation {
namespace {

constexpr int blockThreads = 1024;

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
};

struct Item {
    Scatter::Item leaf;
    int slice = 0;
};

struct Arguments {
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
    float tinySquare = 0; ///< vectors shorter than its root have no trustworthy direction
    SlotTableArgument first;
    SlotTableArgument second;

    HistogramWindow window;
    GlobalCells cells;
    int planeCells = 0;
    int windowPlane = 0; ///< the region in which this launch's leaves start

    int slices = 1;
    const Item* items = nullptr;
    unsigned itemCount = 0;
    unsigned* tickets = nullptr;
};

__global__ void splitPoints(TreeView tree, double scale, SplitPoint* split)
{
    if (const unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < tree.size) {
        split[i] = SplitPoint::of(scale * tree.points[i], static_cast<int>(i));
    }
}

__device__ __noinline__ int exactCell(const PairRule& rule, const Vec3d& a, const Vec3d& b,
                                      const Space& space, int image)
{
    const PairRule::Coordinates at = rule.coordinates(a, b, (b - a) + space.shiftOfImage(image));
    return rule.cellOf(rule.first.slotOf(at.first), rule.second.slotOf(at.second));
}

/// A warp whose lanes each hold a pivot of one leaf. `Plain`: r alone, no weights, no regions, and
/// all cells in shared memory.
template <bool Plain>
class PairWarp {
public:
    __device__ PairWarp(const Arguments& arguments, BlockHistogram histogram, SharedSlotTable first,
                        SharedSlotTable second, SplitPoint* staged)
        : in_(arguments), histogram_(histogram), first_(first), second_(second), staged_(staged)
    {
    }

    __device__ void countLeaf(Scatter::Item leaf, int slice)
    {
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

    __device__ void countImage(Scatter::Item leaf, int slice)
    {
        const Bounds home = homeOf(leaf, image_);
        const Vec3f low = SplitPoint::of(in_.scale * home.low, 0).high;
        const Vec3f high = SplitPoint::of(in_.scale * home.high, 0).high;
        const bool present = index_ < own_->tree.size;
        const Vec3d position = own_->tree.points[present ? index_ : 0];
        pivot_ = SplitPoint::of(in_.scale * (position - in_.space.shiftOfImage(image_)), 0);
        // Partners up to this index are no pair: all of them for a lane without a pivot.
        pivot_.index = !present ? INT_MAX : (group_ == leaf.group ? index_ : -1);

        const TreeView& tree = in_.groups[group_].tree;
        const auto meet = [&](int other) {
            if (in_.slices > 1 && other % in_.slices != slice) {
                return;
            }
            const int index = other * leafSize + laneIndex();
            const SplitPoint partner = in_.split[group_][index < tree.size ? index : 0];
            const unsigned near = lanesWhere(index < tree.size && inReach(partner.high, low, high));
            if ((near >> laneIndex() & 1U) != 0) {
                staged_[rankAmong(near)] = partner;
            }
            histogram_.reserve(leafSize * leafSize);
            __syncwarp();
#pragma unroll 4
            for (int n = 0; n < __popc(near); ++n) {
                countPair(staged_[n]);
            }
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

    __device__ void countPair(const SplitPoint partner)
    {
        const Vec3f step = (partner.high - pivot_.high) + (partner.low - pivot_.low);
        int cell = 0;
        const bool sure = Plain ? guessDistance(dot(step, step), cell) : guess(step, partner, cell);
        if (partner.index <= pivot_.index) {
            return;
        }
        const GroupView& partners = in_.groups[group_];
        if (!sure) {
            cell = exactCell(in_.rule, own_->tree.points[index_],
                             partners.tree.points[partner.index], in_.space, image_);
        }
        if constexpr (Plain) {
            atomicAdd(histogram_.counts() + termStart_ + max(cell, 0), 1U);
        } else if (cell >= 0) {
            add(termStart_ + cell, own_->weight(index_) * partners.weight(partner.index),
                own_->region(index_), partners.region(partner.index));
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

    __device__ void add(int cell, double weight, int home, int away) const
    {
        const auto addToPlane = [&](int plane) {
            in_.cells.add(static_cast<std::size_t>(plane) * in_.planeCells + cell, weight);
        };
        if (home == in_.windowPlane) {
            histogram_.add(cell, weight);
        } else {
            addToPlane(home);
        }
        forFurtherPlanes(in_.regions, home, away, away, addToPlane);
    }

    const Arguments& in_;
    BlockHistogram histogram_;
    SharedSlotTable first_;
    SharedSlotTable second_;
    SplitPoint* staged_;

    const GroupView* own_ = nullptr;
    int index_ = 0;
    SplitPoint pivot_;
    int group_ = 0;
    int image_ = 0;
    int termStart_ = 0;
};

template <bool Plain>
__global__ void __launch_bounds__(blockThreads, 1) countPairs(const __grid_constant__ Arguments in)
{
    extern __shared__ SplitPoint staged[];
    auto* const words = reinterpret_cast<std::uint32_t*>(
        reinterpret_cast<std::byte*>(staged + blockThreads) + in.window.bytes());
    const SharedSlotTable first(in.first, words);
    const SharedSlotTable second(in.second, words + in.first.sharedWords());
    const BlockHistogram histogram(in.window, staged + blockThreads,
                                   in.cells.from(std::size_t{1} * in.windowPlane * in.planeCells));

    PairWarp<Plain> warp(in, histogram, first, second, staged + threadIdx.x - laneIndex());
    for (unsigned ticket = takeTicket(in.tickets); ticket < in.itemCount;
         ticket = takeTicket(in.tickets)) {
        const Item item = in.items[ticket];
        warp.countLeaf(item.leaf, item.slice);
    }
    histogram.finish();
}

/// Bounds on the error of `PairWarp::guess`, in its units; `magnitude` bounds the coordinates.
/// A difference of split points is good to 2 roundings of its size plus 2^-46 of `magnitude`.
std::pair<SlotTable, SlotTable> makeTables(const PairBinning& binning, const PairRule& rule,
                                           double scale, double magnitude)
{
    const double radius = rule.radius * scale;
    const double drift = 0x1p-46 * magnitude;
    const bool tilted = rule.form == PairForm::Projected && rule.midpoint;
    const KernelAxis first =
        binning.first().mapped([=](double edge) { return edge * scale * scale; });
    const double firstError =
        (tilted ? 3e-6 : 5e-7) * radius * radius + 4 * drift * (radius + drift);

    const bool cosine = rule.form == PairForm::WithCosine;
    const KernelAxis second = binning.second().mapped(
        [&](double edge) { return rule.form == PairForm::Projected ? edge * scale : edge; });
    const double secondError =
        cosine ? 2e-6 : (tilted ? 1.5e-6 * radius : 2e-7 * second.max() + drift);
    constexpr int mostCells = 2049;
    return {SlotTable(first.edges(), {0, first.max(), firstError}, mostCells),
            SlotTable(second.edges(), {0, second.max(), secondError}, mostCells)};
}

class GpuPairCounter : public Counter {
public:
    GpuPairCounter(const Pass& pass, PairBinning binning)
        : shape_(pass.shape), binning_(std::move(binning)), groups_(pass),
          items_(pass, binning_.rule(pass.space), groups_.bounds()),
          histogram_(std::size_t{1} * binning_.rule({}).termCells() * shape_.terms *
                         shape_.planes(),
                     shape_.weighted)
    {
        Arguments& in = arguments_;
        in.rule = binning_.rule(pass.space);
        in.space = pass.space;
        in.groups = groups_.views();
        in.groupCount = pass.groupCount();
        in.terms = pass.terms;
        in.regions = shape_.regions;
        in.cells = histogram_.cells();
        in.planeCells = in.rule.termCells() * shape_.terms;
        in.slices = items_.slices;
        in.tickets = tickets_.data();
        prepareFloats();
        in.rule.first = edges_.upload(in.rule.first);
        in.rule.second = edges_.upload(in.rule.second);
    }

    [[nodiscard]] std::string name() const override { return "pairs on the GPU"; }
    [[nodiscard]] std::int64_t items() const override { return items_.size(); }
    [[nodiscard]] std::int64_t granule() const override
    {
        return std::int64_t{2} * gpu().multiprocessors * blockThreads / warpLanes;
    }

    void process(std::int64_t first, std::int64_t last) override
    {
        std::vector<Item> batch;
        for (std::int64_t item = first; item < last; ++item) {
            batch.push_back(
                {items_.leaves[item / items_.slices], static_cast<int>(item % items_.slices)});
        }
        const auto regionOf = [&](const Item& item) {
            return groups_.regionOf(item.leaf.group, item.leaf.index * leafSize);
        };
        forEachRegion(batch, regionOf, [&](int region, std::span<const Item> run) {
            const DeviceBuffer<Item> items(run);
            tickets_.zero();
            Arguments& in = arguments_;
            in.items = items.data();
            in.itemCount = run.size();
            in.windowPlane = region;
            const bool plain =
                in.rule.form == PairForm::Distance && in.window.plain() && in.regions == 0;
            launchResident(plain ? countPairs<true> : countPairs<false>, blockThreads, sharedBytes_,
                           in);
        });
        finishOnGpu("counting pairs");
    }

    void addTo(Histogram& tally) const override
    {
        binning_.fold(tally, shape_, histogram_.download());
    }

private:
    void prepareFloats()
    {
        Arguments& in = arguments_;
        in.scale = in.rule.radius > 0 ? std::exp2(-std::ilogb(in.rule.radius)) : 1;
        const double magnitude =
            in.scale * (groups_.bounds().magnitude() + Bounds{{}, in.space.period}.magnitude());
        const auto withSlack = [&](double length) {
            return static_cast<float>(length * in.scale * (1 + 1e-6) + 3e-7 * magnitude);
        };
        in.radius = withSlack(in.rule.radius);
        in.halfHeight = withSlack(in.rule.halfHeight);
        in.tinySquare = static_cast<float>(1e-12 * magnitude * magnitude);
        for (int group = 0; group < in.groupCount; ++group) {
            const TreeView& tree = in.groups.at(group).tree;
            in.split.at(group) = split_.emplace_back(tree.size).data();
            splitPoints<<<blocksFor(tree.size, blockThreads), blockThreads>>>(tree, in.scale,
                                                                              split_.back().data());
        }

        const auto [first, second] = makeTables(binning_, in.rule, in.scale, magnitude);
        const std::size_t available = gpu().sharedBytesPerBlock - blockThreads * sizeof(SplitPoint);
        const bool flat = in.rule.form == PairForm::Distance;
        in.first = tables_.emplace_back(first).argument(available / (flat ? 2 : 5));
        in.second = tables_.emplace_back(second).argument(flat ? 0 : available / 5);
        const std::size_t tableBytes = 4 * (in.first.sharedWords() + in.second.sharedWords());
        in.window =
            HistogramWindow::fitting(in.planeCells, shape_.weighted, available - tableBytes);
        sharedBytes_ = blockThreads * sizeof(SplitPoint) + tableBytes + in.window.bytes();
    }

    TallyShape shape_;
    PairBinning binning_;
    DeviceGroups groups_;
    PairItems items_;
    DeviceHistogram histogram_;
    DeviceEdges edges_;
    std::vector<DeviceBuffer<SplitPoint>> split_;
    std::vector<DeviceSlotTable> tables_;
    DeviceBuffer<unsigned> tickets_{1};
    Arguments arguments_;
    std::size_t sharedBytes_ = 0;
};

} // namespace

std::unique_ptr<Counter> countPairsOnGpu(const Pass& pass, const PairBinning& binning)
{
    return std::make_unique<GpuPairCounter>(pass, binning);
}

} // namespace trigon::correlation
