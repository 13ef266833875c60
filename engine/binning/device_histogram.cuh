#pragma once

#include "binning/device_fixed_sums.cuh"
#include "binning/histogram.hpp"
#include "device/cuda.cuh"

#include <algorithm>

namespace trigon {

/// The cells of a histogram in GPU memory, from some cell on.
struct GlobalCells {
    unsigned long long* counts = nullptr;
    double* sums = nullptr; ///< null without weights

    [[nodiscard]] __host__ __device__ GlobalCells from(std::size_t cell) const
    {
        return {counts + cell, sums != nullptr ? sums + cell : nullptr};
    }
    __device__ void add(std::size_t cell, double weight) const
    {
        atomicAdd(counts + cell, 1ULL);
        if (sums != nullptr) {
            atomicAdd(sums + cell, weight);
        }
    }
};

class DeviceHistogram {
public:
    DeviceHistogram(std::size_t cells, bool weighted) : counts_(cells), sums_(weighted ? cells : 0)
    {
        zero();
    }

    void zero()
    {
        counts_.zero();
        if (sums_.size() > 0) {
            sums_.zero();
        }
    }

    [[nodiscard]] GlobalCells cells() const
    {
        return {reinterpret_cast<unsigned long long*>(counts_.data()), sums_.data()};
    }
    [[nodiscard]] Histogram download() const
    {
        Histogram host;
        host.counts = counts_.download();
        if (sums_.size() > 0) {
            host.sums = sums_.download();
        }
        return host;
    }

private:
    DeviceBuffer<std::int64_t> counts_;
    DeviceBuffer<double> sums_;
};

/// The cells that a block keeps in shared memory. `fitting` takes all if it can, else the last
/// ones, since counts of pairs and triangles grow with their size.
struct HistogramWindow {
    int start = 0;
    int cells = 0;
    /// Lanes that add to one sum must take turns, so they spread over copies.
    int sumCopies = 0;
    /// That of `FixedSums`; 0 if the sums are doubles.
    double fixedScale = 0;

    static HistogramWindow fitting(int allCells, bool weighted, std::size_t bytes)
    {
        HistogramWindow window{0, allCells, weighted ? warpLanes : 0};
        while (window.sumCopies > 1 && window.bytes() > bytes) {
            window.sumCopies /= 2;
        }
        window.cells = std::min(allCells, static_cast<int>(bytes / window.bytesPerCell()));
        window.start = allCells - window.cells;
        return window;
    }

    /// Turns to `FixedSums` if they suit weights of these magnitudes and all cells fit.
    void expectWeights(double heaviest, double typical)
    {
        if (start == 0 && FixedSums::suit(heaviest, typical)) {
            fixedScale = FixedSums::scaleFor(heaviest);
        }
    }

    [[nodiscard]] __host__ __device__ std::size_t bytesPerCell() const
    {
        return sizeof(unsigned) + sumCopies * sizeof(double);
    }
    [[nodiscard]] __host__ __device__ std::size_t bytes() const { return cells * bytesPerCell(); }
    /// Whether `BlockHistogram::counts` is all there is to it.
    [[nodiscard]] __host__ __device__ bool plain() const { return start == 0 && sumCopies == 0; }
};

/// A block's accumulator: a window of 32-bit counts in shared memory, with the rest added
/// straight to GPU memory. All threads of the block construct it and call `finish`.
class BlockHistogram {
public:
    /// `memory` is aligned for doubles.
    __device__ BlockHistogram(const HistogramWindow& window, void* memory, GlobalCells global)
        : window_(window), sums_(static_cast<double*>(memory)),
          counts_(reinterpret_cast<unsigned*>(sums_ + window.cells * window.sumCopies)),
          global_(global)
    {
        for (unsigned i = threadIdx.x; i < window.bytes() / sizeof(unsigned); i += blockDim.x) {
            static_cast<unsigned*>(memory)[i] = 0;
        }
        __syncthreads();
    }

    [[nodiscard]] __device__ unsigned* counts() const { return counts_; }
    /// Of a count, in shared memory.
    [[nodiscard]] __device__ std::uint32_t addressOf(int cell) const
    {
        return static_cast<std::uint32_t>(__cvta_generic_to_shared(counts_ + cell));
    }

    __device__ void add(int cell, double weight) const
    {
        const int local = cell - window_.start;
        if (static_cast<unsigned>(local) >= static_cast<unsigned>(window_.cells)) {
            global_.add(cell, weight);
            return;
        }
        atomicAdd(counts_ + local, 1U);
        if (window_.sumCopies > 0) {
            atomicAdd(sums_ + ownSumOf(local), weight);
        }
    }

    /// Takes the place of `add` if the window has a `fixedScale`.
    __device__ void addFixed(int cell, double weight) const
    {
        atomicAdd(counts_ + cell, 1U);
        fixedSums().add(ownSumOf(cell), weight,
                        [&](double amount) { atomicAdd(global_.sums + cell, amount); });
    }

    /// A whole warp calls this before it adds up to `entries` (at most 2^26) more. A warp that has
    /// added much empties the counts, so that 32 warps together can never wrap one.
    __device__ void reserve(unsigned entries)
    {
        sinceFlush_ += entries;
        if (sinceFlush_ > 1U << 26U) {
            flushCounts(threadIdx.x % warpLanes, warpLanes);
            sinceFlush_ = entries;
        }
    }

    __device__ void finish() const
    {
        __syncthreads();
        flushCounts(threadIdx.x, blockDim.x);
        for (int cell = threadIdx.x; cell < window_.cells; cell += blockDim.x) {
            double sum = 0;
            for (int copy = 0; copy < window_.sumCopies; ++copy) {
                const int index = cell * window_.sumCopies + copy;
                sum += window_.fixedScale != 0 ? fixedSums().at(index) : sums_[index];
            }
            if (sum != 0) {
                atomicAdd(global_.sums + window_.start + cell, sum);
            }
        }
    }

private:
    [[nodiscard]] __device__ int ownSumOf(int local) const
    {
        return local * window_.sumCopies +
               (static_cast<int>(threadIdx.x) & (window_.sumCopies - 1));
    }

    [[nodiscard]] __device__ FixedSums fixedSums() const
    {
        return {sums_, window_.cells * window_.sumCopies, window_.fixedScale};
    }

    __device__ void flushCounts(int first, int step) const
    {
        for (int cell = first; cell < window_.cells; cell += step) {
            if (const unsigned count = atomicExch(counts_ + cell, 0U); count != 0) {
                atomicAdd(global_.counts + window_.start + cell, 0ULL + count);
            }
        }
    }

    HistogramWindow window_;
    double* sums_;
    unsigned* counts_;
    GlobalCells global_;
    unsigned sinceFlush_ = 0;
};

} // namespace trigon
