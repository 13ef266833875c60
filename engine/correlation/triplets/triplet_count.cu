#include "binning/device_edges.cuh"
#include "correlation/triplets/device_tile_count.cuh"
#include "correlation/triplets/triplet_binning.hpp"

namespace trigon::correlation {
namespace {

/// With 1024 the compiler, short of registers, makes the look-ups of the inner loop wait for each
/// other.
constexpr int blockThreads = 896;

template <Scheme Kind, Adding What>
__global__ void __launch_bounds__(blockThreads, 1)
    countTriplets(const __grid_constant__ TripletArguments in)
{
    extern __shared__ Outer staged[];
    auto* const words = reinterpret_cast<std::uint32_t*>(
        reinterpret_cast<std::byte*>(staged + blockThreads) + in.window.bytes());
    const DeviceGuesser<Kind> guesser{in.setting.rule, in.ratio.lookup, in.shape.lookup,
                                      SharedSlotTable(in.ratio, words),
                                      SharedSlotTable(in.shape, words + in.ratio.sharedWords())};
    forEachQueue(in.lists.queues, in.lists.queueCount, [&](PlaneQueue& queue) {
        const BlockHistogram histogram(
            in.window, staged + blockThreads,
            in.cells.from(static_cast<std::size_t>(queue.plane) * in.setting.rule.planeCells()));
        TileCount<Kind, What> tile(in, histogram, guesser, staged + threadIdx.x - laneIndex());
        queue.drain([&](unsigned task) { tile.count(in.lists.tasks + task); });
        histogram.finish();
    });
}

template <Adding What>
auto kernelFor(Scheme scheme)
{
    const std::array byScheme{countTriplets<Scheme::Sqt, What>, countTriplets<Scheme::Ruv, What>,
                              countTriplets<Scheme::Sides, What>,
                              countTriplets<Scheme::Unsorted, What>};
    return byScheme.at(static_cast<std::size_t>(scheme));
}

auto kernelFor(Scheme scheme, Adding adding)
{
    const std::array byAdding{kernelFor<Adding::Counts>(scheme),
                              kernelFor<Adding::FixedSums>(scheme),
                              kernelFor<Adding::Anything>(scheme)};
    return byAdding.at(static_cast<std::size_t>(adding));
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
        const auto kernel = kernelFor(arguments_.setting.rule.scheme, addingOf(arguments_));
        const std::vector<Scatter::Item> batch = pivots_.batch(first, last);
        lists_.forAll(turnsOf(std::span(batch), arguments_.setting), [&](const ListsView& lists) {
            arguments_.lists = lists;
            launchResident(kernel, blockThreads, fixedBytes(arguments_) + arguments_.window.bytes(),
                           arguments_);
        });
    }

    void addTo(Histogram& tally) const override
    {
        foldInto(tally, shape_, histogram_.download(),
                 [this](int cell) { return binning_.placeOf(cell); });
    }

private:
    static Adding addingOf(const TripletArguments& in)
    {
        if (in.window.fixedScale != 0) {
            return Adding::FixedSums;
        }
        const bool packable = in.setting.rule.termCells() <= mostPackedCells;
        return in.window.plain() && packable ? Adding::Counts : Adding::Anything;
    }

    /// Shared memory besides the window.
    static std::size_t fixedBytes(const TripletArguments& in)
    {
        return blockThreads * sizeof(Outer) +
               sizeof(std::uint32_t) * (in.ratio.sharedWords() + in.shape.sharedWords());
    }

    TripletArguments makeArguments(const Pass& pass)
    {
        TripletArguments in;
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
        in.setting.regions = shape_.regions;
        in.doubts = doubts_.data();

        // The window has first call on shared memory; copies of the shape table take the rest.
        const std::size_t available = gpu().sharedBytesPerBlock;
        in.ratio = ratioTable_.argument(0);
        in.shape = shapeTable_.argument(0);
        in.window = HistogramWindow::fitting(rule.planeCells(), shape_.weighted,
                                             available - fixedBytes(in));
        if (shape_.weighted) {
            const auto [heaviest, typical] = weightsOfTriangles(pass);
            in.window.expectWeights(heaviest, typical);
        }
        in.shape.cells = 0;
        in.shape = shapeTable_.argument(available - fixedBytes(in) - in.window.bytes());
        in.setting.tileSize = warpLanes * innersInLane(addingOf(in));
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
    DeviceBuffer<unsigned> doubts_{std::size_t{mostDoubts} * blockThreads / warpLanes *
                                   gpu().multiprocessors};
    TripletArguments arguments_;
    DeviceLists lists_;
};

} // namespace

std::unique_ptr<Counter> countTripletsOnGpu(const Pass& pass, const TriangleBinning& binning)
{
    return std::make_unique<GpuTripletCounter>(pass, binning);
}

} // namespace trigon::correlation
