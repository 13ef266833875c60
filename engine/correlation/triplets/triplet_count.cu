#include "binning/device_histogram.cuh"
#include "binning/device_slot_table.cuh"
#include "correlation/triplets/device_lists.cuh"
#include "correlation/triplets/triplet_binning.hpp"

#include <climits>
#include <numeric>

namespace trigon::correlation {
namespace {

constexpr int blockThreads = 1024;

/// Inner neighbours that a lane keeps in registers. `Plain` counts have no weights and no regions,
/// and all their cells in shared memory.
constexpr int innersInLane(bool plain)
{
    return plain ? 4 : 2;
}

/// An outer neighbour in shared memory, ready for the inner loop.
struct alignas(16) Outer {
    Vec3f vector; ///< times what the shape coordinate multiplies the dot product by
    float size = 0;
    int cell = 0; ///< with the term, and the second slot too if the whole tile shares it
    int place = 0;
    double weight = 0; ///< times the pivot's
};

struct Inner {
    Vec3f vector;
    float size = 0;
    int cell = 0;
    int region = 0;
    double weight = 0;
};

struct Arguments {
    TripletSetting setting;
    ListsView lists;
    SlotTableArgument ratio;
    SlotTableArgument shape;
    HistogramWindow window;
    GlobalCells cells;
    int regions = 0;
    int pivotRegion = 0; ///< the same for a whole launch
};

__device__ __noinline__ int exactCell(const Arguments& in, const TripletTask* task, int outerPlace,
                                      int innerPlace)
{
    const auto corner = [&](int group, int index) {
        return Corner{in.setting.groups[group].tree.points[index], Corner::idOf(group, index)};
    };
    const TripletRule& rule = in.setting.rule;
    const int cell =
        rule.exactCell(corner(task->pivot.group, task->pivot.index),
                       corner(task->outerGroup, in.lists.neighbours[outerPlace].index),
                       corner(task->innerGroup, in.lists.neighbours[innerPlace].index));
    const int term = in.setting.terms.at(task->pivot.group, task->outerGroup, task->innerGroup);
    return cell < 0 ? cell : cell + term * rule.termCells();
}

/// A warp at work on one task. `TripletBinning` explains the float32 coordinates.
template <Scheme Kind, bool Plain>
class TileCount {
public:
    __device__ TileCount(const Arguments& arguments, const BlockHistogram& histogram,
                         const SharedSlotTable& ratio, const SharedSlotTable& shape, Outer* staged)
        : in_(arguments), rule_(arguments.setting.rule), histogram_(histogram), ratio_(ratio),
          shape_(shape), staged_(staged)
    {
    }

    __device__ void count(const TripletTask* task)
    {
        task_ = task;
        const int first = task->outerFirst;
        const int last = task->outerLast;
        if (first >= last) {
            return;
        }
        histogram_.reserve((last - first) * depth * warpLanes);
        loadTile();
        for (int place = first; place < last; place += warpLanes) {
            const Staging ends = stage(place + laneIndex(), last);
            __syncwarp();
            // Calls stay out of the quick loops, which then keep everything in registers.
            auto left = static_cast<unsigned>((1ULL << ends.all) - (1ULL << ends.quick));
            if constexpr (Plain) {
                left |= addQuickly<false>(0, ends.even);
            }
            if constexpr (Plain && hasRatioAxis) {
                left |= addQuickly<true>(ends.even, ends.quick);
            }
            while (left != 0) {
                const int n = warpLanes - 1 - __clz(static_cast<int>(left));
                addCarefully(staged_[n], n < ends.even);
                left ^= 1U << n;
            }
            __syncwarp();
        }
    }

private:
    static constexpr int depth = innersInLane(Plain);
    static constexpr bool hasRatioAxis = Kind == Scheme::Sqt || Kind == Scheme::Ruv;

    /// Outer neighbours are staged in three runs, which end here: those that meet a full tile
    /// *evenly*, in one second slot; others that need no care unless a verdict is in doubt; the
    /// rest.
    struct Staging {
        int even;
        int quick;
        int all;
    };

    __device__ void loadTile()
    {
        innerFirst_ = task_->innerFirst;
        innerCount_ = task_->innerCount;
        nearest_ = INFINITY;
        farthest_ = 0;
#pragma unroll
        for (int k = 0; k < depth; ++k) {
            const Neighbour inner =
                in_.lists
                    .neighbours[innerFirst_ + min(k * warpLanes + laneIndex(), innerCount_ - 1)];
            inners_[k] = {inner.vector, inner.size, inner.innerCell, inner.region,
                          Plain ? 1 : in_.setting.groups[task_->innerGroup].weight(inner.index)};
            if constexpr (Kind == Scheme::Unsorted) {
                inners_[k].size *= in_.shape.lookup.scale;
            }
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
        const int term =
            in_.setting.terms.at(task_->pivot.group, task_->outerGroup, task_->innerGroup);
        Outer outer = prepared(neighbour);
        outer.cell = neighbour.outerCell + term * rule_.termCells();
        outer.place = place;

        bool wanted = place < last && neighbour.outerCell >= 0;
        bool quick = Plain && innerCount_ == depth * warpLanes &&
                     (place < innerFirst_ || place >= innerFirst_ + innerCount_);
        bool even = quick;
        if constexpr (Kind != Scheme::Unsorted) {
            const std::uint32_t low = ratioVerdict(neighbour.size, nearest_);
            const std::uint32_t high = ratioVerdict(neighbour.size, farthest_);
            const int slot = SlotLookup::slotOf(low);
            const bool tiny = fminf(neighbour.size, nearest_) < rule_.tiny;
            const bool shared = slot == SlotLookup::slotOf(high) &&
                                !in_.ratio.lookup.inDoubt(low) && !in_.ratio.lookup.inDoubt(high) &&
                                !tiny;
            wanted = wanted && (!shared || isRatioBin(slot));
            even = quick && shared;
            quick = even || (quick && hasRatioAxis && !tiny);
            outer.cell += even && hasRatioAxis ? slot * rule_.third.slotCount() : 0;
        }

        const unsigned evenLanes = lanesWhere(wanted && even);
        const unsigned quickLanes = lanesWhere(wanted && quick);
        const unsigned wantedLanes = lanesWhere(wanted);
        const unsigned ahead = even ? 0 : (quick ? evenLanes : quickLanes);
        const unsigned alike = (even ? evenLanes : (quick ? quickLanes : wantedLanes)) & ~ahead;
        if (wanted) {
            staged_[__popc(ahead) + rankAmong(alike)] = outer;
        }
        return {__popc(evenLanes), __popc(quickLanes), __popc(wantedLanes)};
    }

    [[nodiscard]] __device__ Outer prepared(const Neighbour& neighbour) const
    {
        const SlotLookup& lookup = in_.shape.lookup;
        Outer outer{-2.0F * neighbour.vector, neighbour.size};
        if constexpr (Kind == Scheme::Sqt) {
            outer.vector = -lookup.scale * neighbour.vector;
        } else if constexpr (Kind == Scheme::Unsorted) {
            outer.vector = lookup.scale * outer.vector;
            outer.size = neighbour.size * lookup.scale + lookup.offset;
        }
        if constexpr (!Plain) {
            outer.weight = in_.setting.groups[task_->pivot.group].weight(task_->pivot.index) *
                           in_.setting.groups[task_->outerGroup].weight(neighbour.index);
        }
        return outer;
    }

    [[nodiscard]] __device__ bool isRatioBin(int slot) const
    {
        return hasRatioAxis ? rule_.second.isBin(slot) : slot == 1;
    }

    [[nodiscard]] __device__ static float nearOverFar(float outer, float inner)
    {
        return Kind == Scheme::Ruv ? __fdividef(inner, outer) : __fdividef(outer, inner);
    }

    [[nodiscard]] __device__ std::uint32_t ratioVerdict(float outer, float inner) const
    {
        const SlotLookup& lookup = in_.ratio.lookup;
        const float scale = Kind == Scheme::Ruv ? lookup.scale : -lookup.scale;
        return ratio_.verdict(nearOverFar(outer, inner) * scale + lookup.offset);
    }

    [[nodiscard]] __device__ std::uint32_t shapeVerdict(const Outer& outer,
                                                        const Inner& inner) const
    {
        const SlotLookup& lookup = in_.shape.lookup;
        const auto productPlus = [&](float start) {
            return fmaf(
                outer.vector.x, inner.vector.x,
                fmaf(outer.vector.y, inner.vector.y, fmaf(outer.vector.z, inner.vector.z, start)));
        };
        if constexpr (Kind == Scheme::Sqt) {
            return shape_.verdictAt(productPlus(1 + lookup.offset));
        } else if constexpr (Kind == Scheme::Unsorted) {
            return shape_.verdict(productPlus(outer.size + inner.size));
        } else {
            const float ratio = nearOverFar(outer.size, inner.size);
            const float lead = productPlus(ratio);      // positive if the third side is the longest
            const float stretch = fmaf(ratio, lead, 1); // its square over that of the middle one
            const float shape = Kind == Scheme::Ruv
                                    ? __fdividef(lead, 1 + stretch * rsqrtf(stretch))
                                    : stretch * inner.size * inner.size;
            const std::uint32_t verdict = shape_.verdict(shape * lookup.scale + lookup.offset);
            if (Kind == Scheme::Ruv || lead > longestSideDoubt) {
                return verdict;
            }
            return lead < -longestSideDoubt ? SlotLookup::surelyBelow : SlotLookup::doubtful;
        }
    }

    /// The inner loop, over staged neighbours. Returns a bit for each one that this lane has left
    /// out because an entry was in doubt.
    template <bool FindRatio>
    __device__ unsigned addQuickly(int first, int last)
    {
        unsigned doubts = 0;
#pragma unroll 2
        for (int n = first; n < last; ++n) {
            const Outer outer = staged_[n];
            std::array<int, depth> cells;
            int clearest = INT_MAX;
#pragma unroll
            for (int k = 0; k < depth; ++k) {
                const std::uint32_t shape = shapeVerdict(outer, inners_[k]);
                clearest = min(clearest, static_cast<int>(shape & in_.shape.lookup.clearBits));
                cells[k] = SlotLookup::slotOf(shape) + (hasRatioAxis ? 0 : inners_[k].cell);
                if constexpr (FindRatio) {
                    const std::uint32_t ratio = ratioVerdict(outer.size, inners_[k].size);
                    clearest = min(clearest, static_cast<int>(ratio & in_.ratio.lookup.clearBits));
                    cells[k] += SlotLookup::slotOf(ratio) * rule_.third.slotCount();
                }
            }
            if (clearest > 0) {
#pragma unroll
                for (int k = 0; k < depth; ++k) {
                    atomicAdd(histogram_.counts() + outer.cell + cells[k], 1U);
                }
            } else {
                doubts |= 1U << n;
            }
        }
        return doubts;
    }

    __device__ void addCarefully(const Outer outer, bool even)
    {
#pragma unroll
        for (int k = 0; k < depth && k * warpLanes < innerCount_; ++k) {
            const Inner& inner = inners_[k];
            const int place = innerFirst_ + k * warpLanes + laneIndex();
            const std::uint32_t shape = shapeVerdict(outer, inner);
            bool doubt = in_.shape.lookup.inDoubt(shape);
            bool inside = rule_.third.isBin(SlotLookup::slotOf(shape));
            int cell = outer.cell + (hasRatioAxis ? 0 : inner.cell) + SlotLookup::slotOf(shape);
            if (Kind != Scheme::Unsorted && !even) {
                const std::uint32_t ratio = ratioVerdict(outer.size, inner.size);
                doubt = doubt || in_.ratio.lookup.inDoubt(ratio) ||
                        fminf(outer.size, inner.size) < rule_.tiny;
                inside = inside && isRatioBin(SlotLookup::slotOf(ratio));
                cell += hasRatioAxis ? SlotLookup::slotOf(ratio) * rule_.third.slotCount() : 0;
            }
            // Lists lie in the buffer by group, so `Unsorted` can take each pair in rising order.
            const bool distinct =
                Kind == Scheme::Unsorted ? outer.place < place : outer.place != place;
            if (!distinct || place >= innerFirst_ + innerCount_) {
                continue;
            }
            if (doubt) {
                cell = exactCell(in_, task_, outer.place, place);
                inside = cell >= 0;
            }
            if (inside) {
                add(cell, outer, inner);
            }
        }
    }

    __device__ void add(int cell, const Outer& outer, const Inner& inner) const
    {
        if constexpr (Plain) {
            atomicAdd(histogram_.counts() + cell, 1U);
        } else {
            const double weight = outer.weight * inner.weight;
            histogram_.add(cell, weight);
            if (in_.regions > 0) {
                forFurtherPlanes(in_.regions, in_.pivotRegion,
                                 in_.lists.neighbours[outer.place].region, inner.region,
                                 [&](std::size_t plane) {
                                     in_.cells.add(plane * rule_.planeCells() + cell, weight);
                                 });
            }
        }
    }

    const Arguments& in_;
    const TripletRule& rule_;
    BlockHistogram histogram_;
    SharedSlotTable ratio_;
    SharedSlotTable shape_;
    Outer* staged_;

    const TripletTask* task_ = nullptr;
    std::array<Inner, depth> inners_;
    int innerFirst_ = 0;
    int innerCount_ = 0;
    float nearest_ = 0;
    float farthest_ = 0;
};

template <Scheme Kind, bool Plain>
__global__ void __launch_bounds__(blockThreads, 1)
    countTriplets(const __grid_constant__ Arguments in)
{
    extern __shared__ Outer staged[];
    auto* const words = reinterpret_cast<std::uint32_t*>(
        reinterpret_cast<std::byte*>(staged + blockThreads) + in.window.bytes());
    const SharedSlotTable ratio(in.ratio, words);
    const SharedSlotTable shape(in.shape, words + in.ratio.sharedWords());
    const BlockHistogram histogram(
        in.window, staged + blockThreads,
        in.cells.from(static_cast<std::size_t>(in.pivotRegion) * in.setting.rule.planeCells()));

    TileCount<Kind, Plain> tile(in, histogram, ratio, shape, staged + threadIdx.x - laneIndex());
    const unsigned tasks = in.lists.totals->tasks;
    unsigned* const tickets = &in.lists.totals->tickets;
    for (unsigned n = takeTicket(tickets); n < tasks; n = takeTicket(tickets)) {
        tile.count(in.lists.tasks + n);
    }
    histogram.finish();
}

template <bool Plain>
auto kernelFor(Scheme scheme)
{
    const std::array byScheme{countTriplets<Scheme::Sqt, Plain>, countTriplets<Scheme::Ruv, Plain>,
                              countTriplets<Scheme::Sides, Plain>,
                              countTriplets<Scheme::Unsorted, Plain>};
    return byScheme.at(static_cast<std::size_t>(scheme));
}

class GpuTripletCounter : public Counter {
public:
    GpuTripletCounter(const Pass& pass, const TriangleBinning& binning)
        : shape_(pass.shape), binning_(binning, pass.space, shape_.terms), groups_(pass),
          pivots_(groupSizes(pass)), ratioTable_(binning_.ratioTable()),
          shapeTable_(binning_.shapeTable()),
          histogram_(std::size_t{1} * binning_.rule().planeCells() * shape_.planes(),
                     shape_.weighted),
          arguments_(makeArguments(pass)), lists_(arguments_.setting, pivots_.size())
    {
    }

    [[nodiscard]] std::string name() const override { return "direct count on the GPU"; }
    [[nodiscard]] std::int64_t items() const override { return pivots_.size(); }
    [[nodiscard]] std::int64_t granule() const override { return 1; }

    void process(std::int64_t first, std::int64_t last) override
    {
        const Scheme scheme = arguments_.setting.rule.scheme;
        const auto kernel =
            isPlain(arguments_) ? kernelFor<true>(scheme) : kernelFor<false>(scheme);
        std::vector<Scatter::Item> batch = pivots_.batch(first, last);
        const auto regionOf = [&](Scatter::Item pivot) {
            return groups_.regionOf(pivot.group, pivot.index);
        };
        forEachRegion(batch, regionOf, [&](int region, std::span<const Scatter::Item> pivots) {
            arguments_.pivotRegion = region;
            lists_.forAll(pivots, [&](const ListsView& lists) {
                arguments_.lists = lists;
                launchResident(kernel, blockThreads,
                               fixedBytes(arguments_) + arguments_.window.bytes(), arguments_);
            });
        });
    }

    void addTo(Histogram& tally) const override
    {
        foldInto(tally, shape_, histogram_.download(),
                 [this](int cell) { return binning_.placeOf(cell); });
    }

private:
    static bool isPlain(const Arguments& in) { return in.window.plain() && in.regions == 0; }

    /// Shared memory besides the window.
    static std::size_t fixedBytes(const Arguments& in)
    {
        return blockThreads * sizeof(Outer) +
               sizeof(std::uint32_t) * (in.ratio.sharedWords() + in.shape.sharedWords());
    }

    Arguments makeArguments(const Pass& pass)
    {
        Arguments in;
        TripletRule& rule = in.setting.rule = binning_.rule();
        for (EdgeView* edges : {&rule.first, &rule.second, &rule.third}) {
            *edges = edges_.upload(*edges);
        }
        std::copy_n(groups_.views().begin(), mostTripletGroups, in.setting.groups.begin());
        in.setting.groupCount = pass.groupCount();
        in.setting.terms = pass.terms;
        const Vec3d extent = groups_.bounds().extent();
        in.setting.longestStep = std::clamp(std::sqrt(dot(extent, extent)), 1e-100, rule.radius);
        in.cells = histogram_.cells();
        in.regions = shape_.regions;

        // The window has first call on shared memory; copies of the shape table take the rest.
        const std::size_t available = gpu().sharedBytesPerBlock;
        in.ratio = ratioTable_.argument(0);
        in.shape = shapeTable_.argument(0);
        in.window = HistogramWindow::fitting(rule.planeCells(), shape_.weighted,
                                             available - fixedBytes(in));
        in.shape.cells = 0;
        in.shape = shapeTable_.argument(available - fixedBytes(in) - in.window.bytes());
        in.setting.tileSize = warpLanes * innersInLane(isPlain(in));
        return in;
    }

    TallyShape shape_;
    TripletBinning binning_;
    DeviceGroups groups_;
    Scatter pivots_;
    DeviceSlotTable ratioTable_;
    DeviceSlotTable shapeTable_;
    DeviceEdges edges_;
    DeviceHistogram histogram_;
    Arguments arguments_;
    DeviceLists lists_;
};

} // namespace

std::unique_ptr<Counter> countTripletsOnGpu(const Pass& pass, const TriangleBinning& binning)
{
    return std::make_unique<GpuTripletCounter>(pass, binning);
}

} // namespace trigon::correlation
