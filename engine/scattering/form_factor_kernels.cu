#include "core/stopwatch.hpp"
#include "device/cuda.cuh"
#include "device/gpu.hpp"
#include "device/tuner.hpp"
#include "scattering/facet_sum.hpp"
#include "scattering/zone_transform.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace trigon::scattering {

struct GpuFacets {
    DeviceBuffer<Facet> buffer;
    float spread = 0; ///< the largest `spreadOf` a facet
};

namespace scalar {
namespace {

#include "scattering/facet_terms_inl.hpp"

using Complexf = Complex<float>;

constexpr const char* summing = "summing form factors";
constexpr int facetsPerTile = 128;

/// GPU memory on the calling thread's own stream.
template <typename T>
class StreamBuffer {
public:
    explicit StreamBuffer(std::size_t size) : bytes_(std::max<std::size_t>(size, 1) * sizeof(T))
    {
        checkCuda(cudaMallocAsync(&data_, bytes_, cudaStreamPerThread), "allocating memory");
    }
    explicit StreamBuffer(std::span<const T> host) : StreamBuffer(host.size())
    {
        checkCuda(cudaMemcpyAsync(data_, host.data(), host.size_bytes(), cudaMemcpyHostToDevice,
                                  cudaStreamPerThread),
                  "receiving data");
    }
    StreamBuffer(const StreamBuffer&) = delete;
    StreamBuffer& operator=(const StreamBuffer&) = delete;
    ~StreamBuffer() { cudaFreeAsync(data_, cudaStreamPerThread); }

    [[nodiscard]] T* data() const { return data_; }
    void zero() { checkCuda(cudaMemsetAsync(data_, 0, bytes_, cudaStreamPerThread), summing); }

private:
    T* data_ = nullptr;
    std::size_t bytes_;
};

void finishStream()
{
    checkLaunch(summing);
    checkCuda(cudaStreamSynchronize(cudaStreamPerThread), summing);
}

void download(const StreamBuffer<Number>& buffer, Sums sums)
{
    finishStream(); // first, so that no staging buffer of the driver waits for the kernel
    checkCuda(cudaMemcpyAsync(sums.data(), buffer.data(), sums.size_bytes(), cudaMemcpyDeviceToHost,
                              cudaStreamPerThread),
              "returning results");
    finishStream();
}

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

__device__ void addAtomically(Number& sum, double re, double im)
{
    atomicAdd(&sum.re, re);
    atomicAdd(&sum.im, im);
}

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

constexpr int gridSide = 16; ///< threads along each side of a block
constexpr int gridColumnItems = 4;
constexpr int gridColumns = gridSide * gridColumnItems;
constexpr int gridDepth = 8; ///< facets in shared memory

/// exp(i q.r), and the same times q.N, for the part of q that belongs to a row or a column.
struct alignas(16) GridFactor {
    Complexf wave;
    Complexf weighted;
};

template <typename Phase, int Width>
__device__ void fillFactors(Shared<GridFactor[Width], gridDepth>& factors, const FacetRange& range,
                            int first, const FacetProbe& probe)
{
    const PhaseVector<Phase> q = phaseVector<Phase>(probe);
#pragma unroll
    for (int step = 0; step < gridDepth; step += gridSide * gridSide / Width) {
        const int t = step + static_cast<int>(threadIdx.x) / Width;
        const Facet facet = range.facets[min(first + t, range.last() - 1)];
        const Complexf wave = expI(phaseAt<float>(q, facet.centroid), probe.shift) *
                              (first + t < range.last() ? 1.F : 0.F);
        factors[t][threadIdx.x % Width] = {wave, wave * phaseAt<float>(q, facet.normal)};
    }
}

/// A centroid term is row.wave column.weighted + row.weighted column.wave, so the sums are a
/// matrix product whose factors are made on the way.
template <int RowItems>
__global__ void __launch_bounds__(gridSide* gridSide, 2)
    gridKernel(FacetRange range, const FacetProbe* rows, int rowCount, const FacetProbe* columns,
               int columnCount, Number* sums)
{
    constexpr int gridRows = gridSide * RowItems;
    __shared__ Shared<GridFactor[gridRows], gridDepth> rowFactors;
    __shared__ Shared<GridFactor[gridColumns], gridDepth> columnFactors;
    const int thread = static_cast<int>(threadIdx.x);
    const int firstRow = static_cast<int>(blockIdx.y) * gridRows;
    const int firstColumn = static_cast<int>(blockIdx.x) * gridColumns;
    const FacetProbe ownRow = rows[min(firstRow + thread % gridRows, rowCount - 1)];
    const FacetProbe ownColumn = columns[min(firstColumn + thread % gridColumns, columnCount - 1)];

    Complexf partial[RowItems][gridColumnItems];
    for (int first = range.first(); first < range.last(); first += gridDepth) {
        __syncthreads();
        fillFactors<Complexf>(rowFactors, range, first, ownRow);
        fillFactors<float>(columnFactors, range, first, ownColumn);
        __syncthreads();
#pragma unroll 2
        for (int t = 0; t < gridDepth; ++t) {
            GridFactor column[gridColumnItems];
#pragma unroll
            for (int j = 0; j < gridColumnItems; ++j) {
                column[j] = columnFactors[t][j * gridSide + thread % gridSide];
            }
#pragma unroll
            for (int i = 0; i < RowItems; ++i) {
                const GridFactor row = rowFactors[t][i * gridSide + thread / gridSide];
#pragma unroll
                for (int j = 0; j < gridColumnItems; ++j) {
                    partial[i][j] = mulAdd(row.wave, column[j].weighted,
                                           mulAdd(row.weighted, column[j].wave, partial[i][j]));
                }
            }
        }
    }
#pragma unroll
    for (int i = 0; i < RowItems; ++i) {
#pragma unroll
        for (int j = 0; j < gridColumnItems; ++j) {
            const int row = firstRow + i * gridSide + thread / gridSide;
            const int column = firstColumn + j * gridSide + thread % gridSide;
            if (row < rowCount && column < columnCount) {
                addAtomically(sums[row * columnCount + column], partial[i][j].re, partial[i][j].im);
            }
        }
    }
}

__global__ void zoneKernel(ZoneForm form, const Disc* discs, int discCount,
                           const BasicProbe<double>* probes, int probeCount, Number* values)
{
    if (const int i = blockIdx.x * blockDim.x + threadIdx.x; i < probeCount) {
        values[i] = zoneTransform(form, discs, discCount, probes[i]);
    }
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
FacetRange shareFacets(const GpuFacets& facets, int count, unsigned probeBlocks, int mostPerBlock)
{
    const unsigned shares = blocksFor(32 * gpu().multiprocessors, probeBlocks);
    const int tiles = static_cast<int>(blocksFor(blocksFor(count, shares), facetsPerTile));
    const int fewestPerBlock = static_cast<int>(blocksFor(count, 65535));
    return {facets.buffer.data(), count,
            std::max(fewestPerBlock, std::min(tiles * facetsPerTile, mostPerBlock)), facets.spread};
}

} // namespace

void transformZoneOnGpu(ZoneForm form, std::span<const Disc> discs,
                        std::span<const BasicProbe<double>> probes, Sums values)
{
    constexpr int threads = 64;
    const StreamBuffer<Disc> discsOnGpu(discs);
    const StreamBuffer<BasicProbe<double>> probesOnGpu(probes);
    const StreamBuffer<Number> valuesOnGpu(values.size());
    zoneKernel<<<blocksFor(probes.size(), threads), threads, 0, cudaStreamPerThread>>>(
        form, discsOnGpu.data(), static_cast<int>(discs.size()), probesOnGpu.data(),
        static_cast<int>(probes.size()), valuesOnGpu.data());
    download(valuesOnGpu, values);
}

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

void sumCentroidGrid(const GpuFacets& facets, std::span<const FacetProbe> rows,
                     std::span<const FacetProbe> columns, Sums sums)
{
    using namespace scalar;
    static constexpr std::array<LaunchShape, 2> shapes{
        {{gridSide * gridSide, 4}, {gridSide * gridSide, 8}}};
    constexpr int longestFloatSum = 2048;
    const StreamBuffer<FacetProbe> rowsOnGpu(rows);
    const StreamBuffer<FacetProbe> columnsOnGpu(columns);
    sumTuned("centroid grid", shapes, facets, sums,
             [&](const LaunchShape& shape, int count, Number* totals) {
                 dim3 blocks(blocksFor(columns.size(), gridColumns),
                             blocksFor(rows.size(), gridSide * shape.items));
                 const FacetRange range =
                     shareFacets(facets, count, 8 * blocks.x * blocks.y, longestFloatSum);
                 blocks.z = range.blocks();
                 const auto kernel = shape.items == 4 ? gridKernel<4> : gridKernel<8>;
                 kernel<<<blocks, shape.threads, 0, cudaStreamPerThread>>>(
                     range, rowsOnGpu.data(), static_cast<int>(rows.size()), columnsOnGpu.data(),
                     static_cast<int>(columns.size()), totals);
             });
}

} // namespace trigon::scattering
