#include "binning/device_edges.cuh"
#include "core/text.hpp"
#include "device/gpu_full.hpp"
#include "device/pinned.hpp"
#include "device/timer.cuh"
#include "histogram/counter.hpp"
#include "histogram/kernel.cuh"

#include <cmath>

namespace trigon::histogram {
namespace {

/// The table passes through the GPU in chunks, so it may be larger than the GPU's memory.
constexpr std::int64_t chunkRows = 1 << 23;

struct DeviceAxis {
    EvenSlots rule; ///< only its view, unless `even`
    bool even = false;
    const double* values = nullptr;

    [[nodiscard]] __device__ int slotOf(std::int64_t row) const
    {
        const double value = values[row];
        if (even) {
            return rule.slotOf(value);
        }
        return isnan(value) ? rule.view.slotCount() : rule.view.slotOf(value);
    }
};

template <bool Weighted>
struct TableSource {
    static constexpr bool weighted = Weighted;

    DeviceAxis axes[3];
    int axisCount = 0;
    int lastCell = 0;
    const double* weights = nullptr;
    std::int64_t rows = 0;
    std::int64_t tiles = 0;

    template <typename Add>
    __device__ void visit(std::int64_t tile, Add add) const
    {
        const std::int64_t row = tile * warpLanes + laneIndex();
        int place = noPlace;
        double weight = 0;
        if (row < rows) {
            place = 0;
#pragma unroll
            for (int axis = 0; axis < 3; ++axis) {
                if (axis < axisCount) {
                    place = place * (axes[axis].rule.view.slotCount() + 1) + axes[axis].slotOf(row);
                }
            }
            if constexpr (Weighted) {
                const bool finite = isfinite(weights[row]);
                weight = finite ? weights[row] : 0;
                place = 2 * (finite ? place : lastCell);
            }
        }
        add(place, weight);
    }
};

PlaceSample samplePlaces(const CellGrid& grid, const Rows& rows)
{
    std::vector<int> places;
    const std::int64_t step = std::max<std::int64_t>(2, rows.count / PlaceSample::pairs);
    for (std::int64_t row = 0; row + 2 <= rows.count; row += step) {
        std::array<std::int32_t, 2> cells{};
        grid.find(rows, row, cells);
        places.push_back(cells[0] * grid.placesPerCell());
        places.push_back(cells[1] * grid.placesPerCell());
    }
    return PlaceSample(std::move(places));
}

template <bool Weighted>
class GpuCounter : public RowCounter {
public:
    GpuCounter(const CellGrid& grid, const Rows& rows, const LaunchWishes& wishes, Sink& sink)
        : places_(grid.places()), rowCount_(rows.count), host_(rows.columns),
          sample_(samplePlaces(grid, rows)), histogram_(places_, Weighted)
    {
        const std::size_t capacity = std::min(rows.count, chunkRows);
        for (const AxisSlots& axis : grid.axes()) {
            EvenSlots rule = axis.even().value_or(EvenSlots{axis.view()});
            rule.view = edges_.upload(rule.view);
            source_.axes[source_.axisCount++] = {rule, axis.even().has_value(),
                                                 chunks_.emplace_back(capacity).data()};
        }
        if constexpr (Weighted) {
            host_.push_back(rows.weights);
            source_.weights = chunks_.emplace_back(capacity).data();
        }
        source_.lastCell = grid.cells() - 1;

        const std::size_t needed = sharedBytesFor(places_, Weighted);
        const bool fits = needed <= gpu().sharedBytesPerBlock;
        if (wishes.strategy == Strategy::Shared && !fits) {
            sink.warning("The strategy shared runs as hybrid: the histogram needs " +
                         formatBytes(static_cast<double>(needed)) +
                         " of shared memory, and a block has " +
                         formatBytes(static_cast<double>(gpu().sharedBytesPerBlock)) + '.');
        }
        tuned_ = tune(launchCandidates(wishes, fits, gpu()));
    }

    [[nodiscard]] std::int64_t granule() const override { return chunkRows / 4; }

    void add(std::int64_t first, std::int64_t last) override
    {
        const Prepared launch(tuned_.launch, places_, sample_);
        for (std::int64_t start = first; start < last; start += chunkRows) {
            upload(start, std::min(chunkRows, last - start));
            launch.start(source_, histogram_.cells());
        }
        finishOnGpu("counting rows");
    }

    void emptyInto(Histogram& total) override
    {
        total += histogram_.download();
        histogram_.zero();
    }

    [[nodiscard]] Frame stats() const override { return tuned_.stats(); }

private:
    using Prepared = PreparedLaunch<TableSource<Weighted>>;

    void upload(std::int64_t first, std::int64_t rows)
    {
        for (std::size_t column = 0; column < host_.size(); ++column) {
            chunks_[column].upload(std::span(host_[column] + first, rows));
        }
        expect(rows);
    }

    /// In strips from all over the table.
    void uploadTrialRows(std::int64_t rows)
    {
        for (std::size_t column = 0; column < host_.size(); ++column) {
            uploadSample(chunks_[column].data(), host_[column], rows * sizeof(double),
                         rowCount_ / rows);
        }
        expect(rows);
    }

    void expect(std::int64_t rows)
    {
        source_.rows = rows;
        source_.tiles = blocksFor(rows, warpLanes);
    }

    /// A run lasts about as long as its rows take to reach the GPU. Sending the sample takes a
    /// thirtieth of that, and the trials get a twentieth.
    TunedLaunch tune(const std::vector<Launch>& candidates)
    {
        constexpr double bytesPerSecond = 4e10;
        const double runSeconds = 8.0 * rowCount_ * host_.size() / bytesPerSecond;
        std::optional<DeviceHistogram> scratch;
        const auto trial = [&](const Launch& launch) {
            if (!scratch) {
                scratch.emplace(places_, Weighted);
                uploadTrialRows(std::min(rowCount_ / 30, chunkRows));
            }
            const Prepared prepared(launch, places_, sample_);
            return secondsOnGpu([&] { prepared.start(source_, scratch->cells()); });
        };
        return tuneLaunch(gpuTuner(), {"table", rowCount_, places_, Weighted, sample_.character()},
                          candidates, rowCount_ < chunkRows ? 0 : runSeconds / 20, trial);
    }

    int places_;
    std::int64_t rowCount_;
    std::vector<const double*> host_; ///< the columns, and then the weights
    std::vector<DeviceBuffer<double>> chunks_;
    DeviceEdges edges_;
    TableSource<Weighted> source_;
    PlaceSample sample_;
    DeviceHistogram histogram_;
    TunedLaunch tuned_;
};

} // namespace

std::unique_ptr<RowCounter> makeGpuCounter(const CellGrid& grid, const Rows& rows,
                                           const LaunchWishes& wishes, Sink& sink)
{
    try {
        if (grid.weighted()) {
            return std::make_unique<GpuCounter<true>>(grid, rows, wishes, sink);
        }
        return std::make_unique<GpuCounter<false>>(grid, rows, wishes, sink);
    } catch (const GpuFull& full) { // the rows pass through a buffer of bounded size
        throw full.withCure("Use fewer bins, or the CPU.").under("axes");
    }
}

} // namespace trigon::histogram
