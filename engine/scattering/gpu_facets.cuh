#pragma once

#include "core/stopwatch.hpp"
#include "device/gpu.hpp"
#include "device/tuner.hpp"
#include "scattering/scalar_math.hpp"
#include "scattering/stream_buffer.cuh"

#include <string>

/// What the kernels that sum over facets have in common.
namespace trigon::scattering {

struct GpuFacets {
    DeviceBuffer<Facet> buffer;
    float spread = 0; ///< the largest `spreadOf` a facet
};

namespace scalar {

#include "scattering/facet_terms_inl.hpp"

using Complexf = Complex<float>;

constexpr int facetsPerTile = 128;

/// Room in shared memory, which allows no type whose members have initial values.
template <typename T, int Count>
struct Shared {
    alignas(16) unsigned char bytes[Count * sizeof(T)];

    __device__ T& operator[](int index) { return reinterpret_cast<T*>(bytes)[index]; }
};

/// The facets that the blocks with one blockIdx.z share.
struct FacetRange {
    const Facet* facets;
    int count;
    int perBlock;
    float spread;

    __device__ int first() const { return static_cast<int>(blockIdx.z) * perBlock; }
    __device__ int last() const { return min(count, first() + perBlock); }
    [[nodiscard]] unsigned blocks() const { return blocksFor(count, perBlock); }
};

template <typename Phase>
__device__ PhaseVector<Phase> phaseVector(const FacetProbe& q)
{
    if constexpr (std::is_same_v<Phase, float>) {
        return {q.re.x, q.re.y, q.re.z};
    } else {
        return {{q.re.x, q.im.x}, {q.re.y, q.im.y}, {q.re.z, q.im.z}};
    }
}

__device__ inline void addAtomically(Number& sum, double re, double im)
{
    atomicAdd(&sum.re, re);
    atomicAdd(&sum.im, im);
}

/// Runs `launch(shape, facetCount, sums)` in its fastest shape. Trials take a part of the facets.
template <typename Launch>
void sumTuned(const std::string& problem, std::span<const LaunchShape> shapes,
              const GpuFacets& facets, Sums sums, Launch launch)
{
    constexpr std::size_t trialTerms = 300'000'000;
    StreamBuffer<Number> totals(sums.size());
    Tuner::Trial trial;
    if (sums.size() * facets.buffer.size() >= trialTerms) {
        trial = [&](const LaunchShape& shape) {
            finishStream();
            const Stopwatch clock;
            launch(shape, static_cast<int>(trialTerms / sums.size()), totals.data());
            finishStream();
            return clock.seconds();
        };
    }
    const LaunchShape shape = gpuTuner().best(problem, shapes, trial);
    totals.zero();
    launch(shape, static_cast<int>(facets.buffer.size()), totals.data());
    download(totals, sums);
}

/// Splits the facets so that few probes still give every multiprocessor many blocks.
inline FacetRange shareFacets(const GpuFacets& facets, int count, unsigned probeBlocks,
                              int mostPerBlock)
{
    const unsigned shares = blocksFor(32 * gpu().multiprocessors, probeBlocks);
    const int tiles = static_cast<int>(blocksFor(blocksFor(count, shares), facetsPerTile));
    const int fewestPerBlock = static_cast<int>(blocksFor(count, 65535));
    return {facets.buffer.data(), count,
            std::max(fewestPerBlock, std::min(tiles * facetsPerTile, mostPerBlock)), facets.spread};
}

} // namespace scalar
} // namespace trigon::scattering
