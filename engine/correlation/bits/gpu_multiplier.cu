#include "binning/device_edges.cuh"
#include "correlation/bits/bit_counter.hpp"
#include "correlation/bits/device_pair_product.cuh"

namespace trigon::correlation::bits {
namespace {

template <bool TensorCores>
__global__ void __launch_bounds__(blockThreads, 2)
    multiplyPairs(const __grid_constant__ ProductArguments in)
{
    extern __shared__ uint4 memory[];
    PairProduct<TensorCores>(in, memory).run();
}

std::size_t sharedBytes(bool tensorCores, int slots)
{
    return tensorCores ? PairProduct<true>::sharedBytes(slots)
                       : PairProduct<false>::sharedBytes(slots);
}

class GpuMultiplier : public Multiplier {
public:
    explicit GpuMultiplier(bool tensorCores) : tensorCores_(tensorCores && hasBitProducts()) {}

    [[nodiscard]] std::string name() const override { return "bit matrices on the GPU"; }
    [[nodiscard]] std::size_t bufferBytes() const override
    {
        return std::min(std::size_t{8} << 30U, gpu().memoryBytes / 4);
    }
    [[nodiscard]] std::int64_t granule() const override { return 4 * gpu().multiprocessors; }

    void prepare(const Rule& rule, const Room& room, std::size_t cells) override
    {
        const std::size_t columns = rule.columnCount;
        points_ = DeviceBuffer(std::span(rule.points, columns * tileColumns));
        rows_ = DeviceBuffer(std::span(rule.rows, 2 * columns));
        columns_ = DeviceBuffer(std::span(rule.columns, columns));
        tiles_ = DeviceBuffer<Tile>(room.bands * room.rows * columns);
        masks_ = DeviceBuffer<DeviceMask>(room.bands * room.masks);
        cells_.emplace(cells, false);
        room_ = room;
        rule_ = rule;
        rule_.squares = edges_.upload(rule.squares);
        rule_.points = points_.data();
        rule_.rows = rows_.data();
        rule_.columns = columns_.data();
    }

    void load(int half, std::span<const int> rows) override
    {
        const auto firstMask = static_cast<unsigned>(half * room_.masks);
        const DeviceBuffer<unsigned> nextMask(std::span(&firstMask, 1));
        const DeviceBuffer<int> band(rows);
        makeTiles<<<dim3(rule_.columnCount, rows.size()), tileColumns>>>(
            {rule_, band.data(), tiles_.data() + half * room_.rows * rule_.columnCount,
             masks_.data(), nextMask.data()});
        checkLaunch("making bit masks");
    }

    void multiply(std::span<const RowPair> pairs) override
    {
        const DeviceBuffer<RowPair> items(pairs);
        const auto kernel = tensorCores_ ? multiplyPairs<true> : multiplyPairs<false>;
        const std::size_t bytes = sharedBytes(tensorCores_, rule_.squares.slotCount());
        allowSharedBytes(kernel, bytes);
        kernel<<<pairs.size(), blockThreads, bytes>>>(
            {rule_, tiles_.data(), masks_.data(), items.data(), cells_->cells()});
        finishOnGpu("multiplying bit matrices");
    }

    [[nodiscard]] Histogram counts() const override { return cells_->download(); }

private:
    bool tensorCores_;
    Rule rule_;
    Room room_;
    DeviceEdges edges_;
    DeviceBuffer<Vec3d> points_;
    DeviceBuffer<Block> rows_;
    DeviceBuffer<Block> columns_;
    DeviceBuffer<Tile> tiles_;
    DeviceBuffer<DeviceMask> masks_;
    std::optional<DeviceHistogram> cells_;
};

} // namespace

bool hasBitProducts()
{
    return gpu().capability >= 80 && gpu().capability < 100;
}

int mostCellsOnGpu()
{
    int slots = mostSlots;
    while (sharedBytes(hasBitProducts(), slots) > gpu().sharedBytesPerBlock) {
        --slots;
    }
    return slots - (mostSlots - mostCells);
}

std::unique_ptr<Multiplier> multiplyOnGpu(bool tensorCores)
{
    return std::make_unique<GpuMultiplier>(tensorCores);
}

} // namespace trigon::correlation::bits
