#include "binning/device_histogram.cuh"
#include "correlation/bits/bit_counter.hpp"
#include "correlation/bits/device_masks.cuh"

namespace trigon::correlation::bits {
namespace {

/// Four warps, each with a 64 x 64 quarter of the pairs (i, j) in its accumulators.
constexpr int blockThreads = 128;
constexpr int quarter = tileRows / 2;
constexpr int fragments = quarter / DeviceMask::rowsInFragment;
/// Of 16 x 8 pairs, four to a lane.
constexpr int patches = 2 * fragments * fragments;
constexpr int columnsAtOnce = 1024;

using Accumulators = int[patches][4];

struct Arguments {
    Rule rule;
    const Tile* tiles = nullptr;
    const DeviceMask* masks = nullptr;
    const RowPair* pairs = nullptr;
    GlobalCells cells;
};

struct Shared {
    unsigned slots[patches][blockThreads]; ///< of each accumulator's pair, a byte each
    /// By slot, how many pairs there are, and how many each i and each j is in.
    unsigned pairs[mostSlots];
    alignas(16) std::uint8_t pairsOf[2][mostSlots][tileRows];
    Tile tiles[2][columnsAtOnce];
    std::uint16_t steps[columnsAtOnce];
    int stepCount;
    unsigned long long meets[mostSlots]; ///< bit c of b: some column has both masks
};

/// Adds the product of a quarter of two masks.
__device__ void addByPopcounts(Accumulators& sums, const uint4* first, const uint4* second)
{
#pragma unroll 1
    for (int word = 0; word < 4; ++word) {
#pragma unroll
        for (int patch = 0; patch < patches; ++patch) {
            const uint4 x =
                __ldg(first + patch / (2 * fragments) * warpLanes + laneIndex() / 4 * 4 + word);
#pragma unroll
            for (int j = 0; j < 2; ++j) {
                const uint4 y = __ldg(second + patch / 2 % fragments * warpLanes +
                                      (laneIndex() % 4 * 2 + j) * 4 + word);
                const unsigned early = patch % 2 == 0 ? y.x : y.y;
                const unsigned late = patch % 2 == 0 ? y.z : y.w;
                sums[patch][j] += __popc(x.x & early) + __popc(x.z & late);
                sums[patch][2 + j] += __popc(x.y & early) + __popc(x.w & late);
            }
        }
    }
}

/// The same on tensor cores, where they have 1-bit products.
__device__ void addByTensorCores(Accumulators& sums, const uint4* first, const uint4* second)
{
#if __CUDA_ARCH__ >= 800 && __CUDA_ARCH__ < 1000
    uint4 a[fragments];
    uint4 b[fragments];
#pragma unroll
    for (int m = 0; m < fragments; ++m) {
        a[m] = __ldg(first + m * warpLanes + laneIndex());
        b[m] = __ldg(second + m * warpLanes + laneIndex());
    }
#pragma unroll
    for (int patch = 0; patch < patches; ++patch) {
        const uint4 x = a[patch / (2 * fragments)];
        const uint4 y = b[patch / 2 % fragments];
        int (&c)[4] = sums[patch];
        asm("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
            "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
            : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
            : "r"(x.x), "r"(x.y), "r"(x.z), "r"(x.w), "r"(patch % 2 == 0 ? y.x : y.y),
              "r"(patch % 2 == 0 ? y.z : y.w));
    }
#else
    addByPopcounts(sums, first, second);
#endif
}

/// A block at work on one pair of row tiles. `sums` is [slot][thread], in shared memory.
template <bool TensorCores>
class PairProduct {
public:
    __device__ PairProduct(const Arguments& arguments, Shared& shared, unsigned* sums)
        : in_(arguments), rule_(arguments.rule), shared_(shared), sums_(sums + threadIdx.x),
          pair_(arguments.pairs[blockIdx.x]),
          range_(rule_.rangeOf(rule_.rows[pair_.first], rule_.rows[pair_.second]))
    {
    }

    __device__ void run()
    {
        findSlots();
        for (int group = 0; group < rule_.groupCount; ++group) {
            term_ = rule_.terms.at(rule_.rows[pair_.first].group, rule_.rows[pair_.second].group,
                                   group);
            const int last = term_ == TermTable::none ? 0 : rule_.firstColumn[group + 1];
            for (int first = max(rule_.firstColumn[group], pair_.second / 2); first < last;
                 first += columnsAtOnce) {
                addColumns(first, min(columnsAtOnce, last - first));
            }
        }
    }

private:
    [[nodiscard]] __device__ static int firstQuarter() { return threadIdx.x / (2 * warpLanes); }
    [[nodiscard]] __device__ static int secondQuarter() { return threadIdx.x / warpLanes % 2; }

    __device__ void findSlots()
    {
        auto* const counts = reinterpret_cast<unsigned*>(shared_.pairsOf);
        for (int n = threadIdx.x; n < static_cast<int>(sizeof shared_.pairsOf) / 4;
             n += blockThreads) {
            counts[n] = 0;
        }
        for (int slot = 0; slot < rule_.squares.slotCount(); ++slot) {
            sums_[slot * blockThreads] = 0;
        }
        if (threadIdx.x < mostSlots) {
            shared_.pairs[threadIdx.x] = 0;
        }
        __syncthreads();
        const auto countPair = [&](int side, int slot, int row) {
            atomicAdd(counts + ((side * mostSlots + slot) * tileRows + row) / 4,
                      1U << (row % 4 * 8));
        };
        for (int patch = 0; patch < patches; ++patch) {
            unsigned packed = 0;
            for (int n = 0; n < 4; ++n) {
                const int r =
                    firstQuarter() * quarter + patch / 8 * 16 + laneIndex() / 4 + n / 2 * 8;
                const int c =
                    secondQuarter() * quarter + patch % 8 * 8 + laneIndex() % 4 * 2 + n % 2;
                const int i = pair_.first * tileRows + r;
                const int j = pair_.second * tileRows + c;
                if (i < j && r < rule_.rows[pair_.first].size &&
                    c < rule_.rows[pair_.second].size) {
                    const int slot = rule_.slotOf(rule_.points[i], rule_.points[j], range_);
                    packed |= slot << (8 * n);
                    atomicAdd(shared_.pairs + slot, 1U);
                    countPair(0, slot, r);
                    countPair(1, slot, c);
                }
            }
            shared_.slots[patch][threadIdx.x] = packed;
        }
    }

    /// Calls `visit(slot)` for the bins that pairs (i, j) are in.
    template <typename Visit>
    __device__ void forEachSlot(Visit visit) const
    {
        for (int slot = max(1, range_.low); slot <= min(rule_.squares.bins, range_.high); ++slot) {
            if (shared_.pairs[slot] > 0) {
                visit(slot);
            }
        }
    }

    __device__ void addColumns(int first, int count)
    {
        __syncthreads();
        if (threadIdx.x < mostSlots) {
            shared_.meets[threadIdx.x] = 0;
        }
        __syncthreads();
        for (int k = threadIdx.x; k < count; k += blockThreads) {
            const Tile a =
                in_.tiles[std::size_t{1} * pair_.firstPlace * rule_.columnCount + first + k];
            const Tile b =
                in_.tiles[std::size_t{1} * pair_.secondPlace * rule_.columnCount + first + k];
            shared_.tiles[0][k] = a;
            shared_.tiles[1][k] = b;
            if (!rule_.isVoid(a) && !rule_.isVoid(b)) {
                addOnes(a, b);
                const unsigned long long seconds = (2ULL << b.high) - (2ULL << b.low);
                for (int slot = a.low + 1; slot <= a.high; ++slot) {
                    auto* const halves = reinterpret_cast<unsigned*>(shared_.meets + slot);
                    atomicOr(halves, static_cast<unsigned>(seconds));
                    atomicOr(halves + 1, static_cast<unsigned>(seconds >> 32U));
                }
            }
        }
        __syncthreads();
        for (int b = 1; b < rule_.squares.slotCount(); ++b) {
            for (unsigned long long left = shared_.meets[b]; left != 0; left &= left - 1) {
                addMasks(b, __ffsll(static_cast<long long>(left)) - 1, count);
            }
        }
    }

    __device__ void addOnes(const Tile& first, const Tile& second) const
    {
        forEachSlot([&](int slot) {
            const auto sumWith = [&](int side) {
                return [&, side](std::size_t mask) {
                    const auto* const bits =
                        reinterpret_cast<const uint4*>(in_.masks[mask].rowSums);
                    const auto* const pairs =
                        reinterpret_cast<const uint2*>(shared_.pairsOf[side][slot]);
                    unsigned sum = 0;
#pragma unroll 8
                    for (int n = 0; n < tileRows / 8; ++n) {
                        const uint4 x = __ldg(bits + n);
                        const uint2 y = pairs[n];
                        sum = __dp2a_hi(x.y, y.x, __dp2a_lo(x.x, y.x, sum));
                        sum = __dp2a_hi(x.w, y.y, __dp2a_lo(x.z, y.y, sum));
                    }
                    return sum;
                };
            };
            addRowSums(rule_, term_, slot, first, second, shared_.pairs[slot], sumWith(0),
                       sumWith(1), [&](int cell, unsigned long long count) {
                           atomicAdd(in_.cells.counts + cell, count);
                       });
        });
    }

    /// Multiplies the masks of slots `b` and `c` in all columns that have both.
    __device__ void addMasks(int b, int c, int columns)
    {
        if (threadIdx.x == 0) {
            shared_.stepCount = 0;
        }
        __syncthreads();
        for (int k = threadIdx.x; k < columns; k += blockThreads) {
            if (shared_.tiles[0][k].hasMask(b) && shared_.tiles[1][k].hasMask(c)) {
                shared_.steps[atomicAdd(&shared_.stepCount, 1)] = k;
            }
        }
        __syncthreads();
        const int steps = shared_.stepCount;
        __syncthreads();

        constexpr auto addProduct = TensorCores ? addByTensorCores : addByPopcounts;
        Accumulators products = {};
#pragma unroll 2
        for (int step = 0; step < steps; ++step) {
            const int k = shared_.steps[step];
            addProduct(
                products,
                in_.masks[shared_.tiles[0][k].maskOf(b)].fragments[firstQuarter() * fragments],
                in_.masks[shared_.tiles[1][k].maskOf(c)].fragments[secondQuarter() * fragments]);
        }
#pragma unroll
        for (int patch = 0; patch < patches; ++patch) {
            const unsigned packed = shared_.slots[patch][threadIdx.x];
#pragma unroll
            for (int n = 0; n < 4; ++n) {
                atomicAdd(sums_ + (packed >> (8 * n) & 0xFFU) * blockThreads, products[patch][n]);
            }
        }
        // A warp's sum is at most 64 * 64 * 256 * columnsAtOnce = 2^30.
        forEachSlot([&](int slot) {
            unsigned sum = atomicExch(sums_ + slot * blockThreads, 0U);
            for (int distance = 1; distance < warpLanes; distance *= 2) {
                sum += __shfl_xor_sync(allLanes, sum, distance);
            }
            if (laneIndex() == 0 && sum != 0) {
                atomicAdd(in_.cells.counts +
                              rule_.cellOf(term_, slot, Rule::maskLevel(b), Rule::maskLevel(c)),
                          0ULL + sum);
            }
        });
    }

    const Arguments& in_;
    const Rule& rule_;
    Shared& shared_;
    unsigned* sums_;
    RowPair pair_;
    Tile range_;
    int term_ = 0;
};

template <bool TensorCores>
__global__ void __launch_bounds__(blockThreads, 2)
    multiplyPairs(const __grid_constant__ Arguments in)
{
    extern __shared__ uint4 memory[];
    auto* const shared = reinterpret_cast<Shared*>(memory);
    PairProduct<TensorCores>(in, *shared, reinterpret_cast<unsigned*>(shared + 1)).run();
}

class GpuMultiplier : public Multiplier {
public:
    explicit GpuMultiplier(bool tensorCores)
        : kernel_(tensorCores ? multiplyPairs<true> : multiplyPairs<false>)
    {
    }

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
        const std::size_t sharedBytes =
            sizeof(Shared) + sizeof(unsigned) * blockThreads * rule_.squares.slotCount();
        allowSharedBytes(kernel_, sharedBytes);
        kernel_<<<pairs.size(), blockThreads, sharedBytes>>>(
            {rule_, tiles_.data(), masks_.data(), items.data(), cells_->cells()});
        finishOnGpu("multiplying bit matrices");
    }

    [[nodiscard]] Histogram counts() const override { return cells_->download(); }

private:
    void (*kernel_)(Arguments);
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

std::unique_ptr<Multiplier> multiplyOnGpu(bool tensorCores)
{
    return std::make_unique<GpuMultiplier>(tensorCores);
}

} // namespace trigon::correlation::bits
