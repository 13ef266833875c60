#include "scattering/gpu_facets.cuh"

#include <array>

namespace trigon::scattering {
namespace scalar {
namespace {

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

} // namespace
} // namespace scalar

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
