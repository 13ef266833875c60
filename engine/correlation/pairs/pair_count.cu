#include "binning/device_edges.cuh"
#include "correlation/pairs/device_pair_warp.cuh"
#include "correlation/pairs/pair_binning.hpp"

#include <cmath>

namespace trigon::correlation {
namespace {

constexpr int blockThreads = 1024;

__global__ void splitPoints(TreeView tree, double scale, SplitPoint* split)
{
    if (const unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < tree.size) {
        split[i] = SplitPoint::of(scale * tree.points[i], static_cast<int>(i));
    }
}

template <bool Plain>
__global__ void __launch_bounds__(blockThreads, 1)
    countPairs(const __grid_constant__ PairArguments in)
{
    extern __shared__ SplitPoint staged[];
    auto* const words = reinterpret_cast<std::uint32_t*>(
        reinterpret_cast<std::byte*>(staged + blockThreads) + in.window.bytes());
    const SharedSlotTable first(in.first, words);
    const SharedSlotTable second(in.second, words + in.first.sharedWords());
    forEachQueue(in.queues, in.queueCount, [&](PlaneQueue& queue) {
        const BlockHistogram histogram(in.window, staged + blockThreads,
                                       in.cells.from(std::size_t{1} * queue.plane * in.planeCells));
        PairWarp<Plain> warp(in, histogram, first, second, staged + threadIdx.x - laneIndex());
        queue.drain([&](unsigned turn) { warp.count(in.turns[turn]); });
        histogram.finish();
    });
}

/// Bounds on the error of `PairWarp`'s guesses, in its units; `magnitude` bounds the coordinates.
/// A difference of split points is good to 2 roundings of its size plus 2^-46 of `magnitude`; taken
/// from a leaf's centre, to 7 roundings of the radius.
std::pair<SlotTable, SlotTable> makeTables(const PairBinning& binning, const PairRule& rule,
                                           double scale, double magnitude)
{
    const double radius = rule.radius * scale;
    const double drift = 0x1p-46 * magnitude;
    const bool tilted = rule.form == PairForm::Projected && rule.midpoint;
    const KernelAxis first =
        binning.first().mapped([=](double edge) { return edge * scale * scale; });
    const double firstError =
        (tilted ? 3e-6 : 1.1e-6) * radius * radius + 4 * drift * (radius + drift);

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
        PairArguments& in = arguments_;
        in.rule = binning_.rule(pass.space);
        in.space = pass.space;
        in.groups = groups_.views();
        in.groupCount = pass.groupCount();
        in.terms = pass.terms;
        in.regions = shape_.regions;
        in.cells = histogram_.cells();
        in.planeCells = in.rule.termCells() * shape_.terms;
        in.slices = items_.slices;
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
        std::vector<PairItem> batch;
        for (std::int64_t item = first; item < last; ++item) {
            batch.push_back(
                {items_.leaves[item / items_.slices], static_cast<int>(item % items_.slices)});
        }
        PairArguments& in = arguments_;
        const std::vector<Turn<PairItem>> sorted = turnsOf<PairArguments, PairItem>(batch, in);
        const DeviceBuffer<Turn<PairItem>> turns(sorted);
        const DeviceBuffer<PlaneQueue> queues(queuesOf(std::span(sorted)));
        in.turns = turns.data();
        in.queues = queues.data();
        in.queueCount = static_cast<int>(queues.size());
        const bool plain = in.rule.form == PairForm::Distance && in.window.plain();
        launchResident(plain ? countPairs<true> : countPairs<false>, blockThreads, sharedBytes_,
                       in);
        finishOnGpu("counting pairs");
    }

    void addTo(Histogram& tally) const override
    {
        binning_.fold(tally, shape_, histogram_.download());
    }

private:
    void prepareFloats()
    {
        PairArguments& in = arguments_;
        in.scale = in.rule.radius > 0 ? std::exp2(-std::ilogb(in.rule.radius)) : 1;
        const double magnitude =
            in.scale * (groups_.bounds().magnitude() + Bounds{{}, in.space.period}.magnitude());
        const auto withSlack = [&](double length) {
            return static_cast<float>(length * in.scale * (1 + 1e-6) + 3e-7 * magnitude);
        };
        in.radius = withSlack(in.rule.radius);
        in.halfHeight = withSlack(in.rule.halfHeight);
        in.compactSquare = static_cast<float>(exact::square(in.rule.radius * in.scale));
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
    PairArguments arguments_;
    std::size_t sharedBytes_ = 0;
};

} // namespace

std::unique_ptr<Counter> countPairsOnGpu(const Pass& pass, const PairBinning& binning)
{
    return std::make_unique<GpuPairCounter>(pass, binning);
}

} // namespace trigon::correlation
