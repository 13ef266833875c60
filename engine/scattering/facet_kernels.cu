#include "scattering/gpu_facets.cuh"

#include <algorithm>
#include <array>

namespace trigon::scattering {
namespace scalar {
namespace {

template <FacetTerm Term, bool Close, typename Phase, int Items>
__device__ __forceinline__ void addTile(Complexf (&sums)[Items], const Facet* facets, int count,
                                        const PhaseVector<Phase> (&q)[Items],
                                        const float (&shift)[Items])
{
    constexpr int facetsAtOnce = Items < 4 ? 2 : 1;
#pragma unroll facetsAtOnce
    for (int t = 0; t < count; ++t) {
        const Facet facet = facets[t];
#pragma unroll
        for (int i = 0; i < Items; ++i) {
            sums[i] = addFacet<Term, Close>(sums[i], facet, q[i], shift[i]);
        }
    }
}

/// A tile of probes, `Items` for each thread, against a range of facets that passes through shared
/// memory.
template <FacetTerm Term, typename Phase, int Items>
__global__ void __launch_bounds__(512)
    sumKernel(FacetRange range, const FacetProbe* probes, int probeCount, Number* sums)
{
    __shared__ Shared<Facet, facetsPerTile> tile;
    const int firstProbe = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x) * Items;
    PhaseVector<Phase> q[Items];
    float shift[Items];
    Number total[Items];
    bool close = Term == FacetTerm::Exact;
#pragma unroll
    for (int i = 0; i < Items; ++i) {
        const FacetProbe probe = probes[min(firstProbe + i, probeCount - 1)];
        q[i] = phaseVector<Phase>(probe);
        shift[i] = probe.shift;
        close &= (dot(probe.re, probe.re) + dot(probe.im, probe.im)) * range.spread < closeNodes;
    }
    // On a fine mesh a whole warp can do without the test for each term.
    close = __all_sync(allLanes, close);
    for (int first = range.first(); first < range.last(); first += facetsPerTile) {
        const int count = min(facetsPerTile, range.last() - first);
        __syncthreads();
        for (int t = threadIdx.x; t < count; t += blockDim.x) {
            tile[t] = range.facets[first + t];
        }
        __syncthreads();
        Complexf partial[Items];
        if (close) {
            addTile<Term, true>(partial, &tile[0], count, q, shift);
        } else {
            addTile<Term, false>(partial, &tile[0], count, q, shift);
        }
#pragma unroll
        for (int i = 0; i < Items; ++i) {
            total[i] = total[i] + Number{partial[i].re, partial[i].im};
        }
    }
#pragma unroll
    for (int i = 0; i < Items; ++i) {
        if (firstProbe + i < probeCount) {
            addAtomically(sums[firstProbe + i], total[i].re, total[i].im);
        }
    }
}

template <FacetTerm Term>
auto sumKernelFor(bool real, int items)
{
    if (real) {
        return items == 1 ? sumKernel<Term, float, 1>
                          : (items == 2 ? sumKernel<Term, float, 2> : sumKernel<Term, float, 4>);
    }
    return items == 1 ? sumKernel<Term, Complexf, 1> : sumKernel<Term, Complexf, 2>;
}

auto sumKernelFor(FacetTerm term, bool real, int items)
{
    if (term == FacetTerm::Exact) {
        return sumKernelFor<FacetTerm::Exact>(real, items);
    }
    if (term == FacetTerm::Centroid) {
        return sumKernelFor<FacetTerm::Centroid>(real, items);
    }
    return term == FacetTerm::ExactNear ? sumKernel<FacetTerm::ExactNear, Complexf, 1>
                                        : sumKernel<FacetTerm::CentroidNear, Complexf, 1>;
}

} // namespace
} // namespace scalar

namespace {

/// The most that the squares of a unit vector's phases at the corners, about their mean, add up to.
float spreadOf(const Facet& facet)
{
    const Vec3f third = facet.first + facet.second;
    const Vec3f area = cross(facet.first, facet.second);
    const float half =
        (dot(facet.first, facet.first) + dot(facet.second, facet.second) + dot(third, third)) / 2;
    return half + std::sqrt(std::max(0.F, half * half - 3 * dot(area, area)));
}

} // namespace

std::shared_ptr<const GpuFacets> uploadFacets(std::span<const Facet> facets)
{
    auto uploaded = std::make_shared<GpuFacets>(DeviceBuffer<Facet>(facets));
    for (const Facet& facet : facets) {
        uploaded->spread = std::max(uploaded->spread, spreadOf(facet));
    }
    checkCuda(cudaStreamSynchronize(nullptr), "receiving a mesh");
    return uploaded;
}

void sumFacets(const GpuFacets& facets, FacetTerm term, bool real,
               std::span<const FacetProbe> probes, Sums sums)
{
    using namespace scalar;
    static constexpr std::array<LaunchShape, 12> shapes{{{128, 1},
                                                         {64, 1},
                                                         {256, 1},
                                                         {512, 1},
                                                         {64, 2},
                                                         {128, 2},
                                                         {256, 2},
                                                         {512, 2},
                                                         {64, 4},
                                                         {128, 4},
                                                         {256, 4},
                                                         {512, 4}}};
    const bool near = term == FacetTerm::ExactNear || term == FacetTerm::CentroidNear;
    const std::string problem =
        "facet sum " + std::to_string(static_cast<int>(term)) + (real ? " real" : " complex");
    const StreamBuffer<FacetProbe> onGpu(probes);
    sumTuned(problem, std::span(shapes).first(near ? 4 : (real ? 12 : 8)), facets, sums,
             [&](const LaunchShape& shape, int count, Number* totals) {
                 const unsigned blocks = blocksFor(probes.size(), shape.threads * shape.items);
                 const FacetRange range = shareFacets(facets, count, blocks, count);
                 const auto kernel = sumKernelFor(term, real, shape.items);
                 kernel<<<dim3(blocks, 1, range.blocks()), shape.threads, 0, cudaStreamPerThread>>>(
                     range, onGpu.data(), static_cast<int>(probes.size()), totals);
             });
}

} // namespace trigon::scattering
