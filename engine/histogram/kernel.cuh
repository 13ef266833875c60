#pragma once

#include "binning/device_histogram.cuh"
#include "device/launch.cuh"
#include "device/warp.cuh"
#include "histogram/launch.hpp"

/// The counting kernel, for any source of rows. A source has
///
///     static constexpr bool weighted;
///     std::int64_t tiles;                           // with fewer than 2^32 rows in all
///     void visit(std::int64_t tile, Add add) const; // by a whole warp
///
/// `visit` calls `add(place, weight)` equally often in every lane, with `noPlace` if the lane has
/// no row. Places are those of a `CellGrid`. A block's 32-bit counters are flushed when the launch
/// ends, so they cannot wrap.
namespace trigon::histogram {

constexpr int noPlace = -1;

template <bool Weighted, typename Accumulator>
__device__ void addRow(const Accumulator& accumulator, int place, double weight)
{
    if (place != noPlace) {
        accumulator.add(place, weight);
        if constexpr (Weighted) {
            accumulator.add(place + 1, weight * weight);
        }
    }
}

/// Warp-aggregated atomics (Adinets 2014), for lanes that may hold different places.
template <bool Weighted>
__device__ void addCombined(const GlobalCells& cells, int place, double weight)
{
    const unsigned peers = __match_any_sync(allLanes, place);
    double sum = 0;
    double squares = 0;
    if constexpr (Weighted) {
        for (unsigned left = peers; lanesWhere(left != 0) != 0; left &= left - 1) {
            const double other = __shfl_sync(allLanes, weight, max(__ffs(left) - 1, 0));
            sum += left != 0 ? other : 0;
            squares += left != 0 ? other * other : 0;
        }
    }
    if (place != noPlace && rankAmong(peers) == 0) {
        atomicAdd(cells.counts + place, static_cast<unsigned long long>(__popc(peers)));
        if constexpr (Weighted) {
            atomicAdd(cells.sums + place, sum);
            atomicAdd(cells.sums + place + 1, squares);
        }
    }
}

template <typename Source, typename Add>
__device__ void visitTiles(const Source& source, Add add)
{
    const std::int64_t warps = blockDim.x / warpLanes;
    for (std::int64_t tile = blockIdx.x * warps + threadIdx.x / warpLanes; tile < source.tiles;
         tile += gridDim.x * warps) {
        source.visit(tile, add);
    }
}

/// `Hybrid` serves `Shared` too, whose window holds every place.
template <Strategy Method, typename Source>
__global__ void __launch_bounds__(1024)
    countRows(const Source source, [[maybe_unused]] HistogramWindow window, GlobalCells cells)
{
    // Without weights, these constants let the compiler drop the sums.
    cells.sums = Source::weighted ? cells.sums : nullptr;
    if constexpr (Method == Strategy::Global) {
        visitTiles(source, [&](int place, double weight) {
            addRow<Source::weighted>(cells, place, weight);
        });
    } else if constexpr (Method == Strategy::Warp) {
        visitTiles(source, [&](int place, double weight) {
            addCombined<Source::weighted>(cells, place, weight);
        });
    } else {
        extern __shared__ double windowMemory[];
        window.sumCopies = Source::weighted ? window.sumCopies : 0;
        const BlockHistogram block(window, windowMemory, cells);
        visitTiles(source, [&](int place, double weight) {
            addRow<Source::weighted>(block, place, weight);
        });
        block.finish();
    }
}

/// A launch of the kernel for a histogram of `places` places, ready to start.
template <typename Source>
class PreparedLaunch {
public:
    PreparedLaunch(const Launch& launch, int places, const PlaceSample& sample) : launch_(launch)
    {
        if (launch.strategy == Strategy::Global) {
            kernel_ = countRows<Strategy::Global, Source>;
        } else if (launch.strategy == Strategy::Warp) {
            kernel_ = countRows<Strategy::Warp, Source>;
        } else {
            std::size_t bytes = sharedBytesWithin(launch, gpu());
            if (launch.strategy == Strategy::Shared) {
                bytes = std::max(bytes, sharedBytesFor(places, Source::weighted));
            }
            window_ = HistogramWindow::fitting(places, Source::weighted, bytes);
            window_.start = sample.busiestStart(window_.cells, places);
        }
        allowSharedBytes(kernel_, gpu().sharedBytesPerBlock);
    }

    /// It does not wait for the kernel.
    void start(const Source& source, GlobalCells cells) const
    {
        const unsigned busyBlocks = blocksFor(source.tiles, launch_.blockSize / warpLanes);
        kernel_<<<std::min<unsigned>(launch_.gridSize, busyBlocks), launch_.blockSize,
                  window_.bytes()>>>(source, window_, cells);
        checkLaunch("starting a histogram");
    }

private:
    Launch launch_;
    HistogramWindow window_;
    void (*kernel_)(Source, HistogramWindow, GlobalCells) = countRows<Strategy::Hybrid, Source>;
};

} // namespace trigon::histogram
