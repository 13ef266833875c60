#pragma once

#include "binning/device_histogram.cuh"
#include "correlation/bits/device_mask_product.cuh"
#include "correlation/bits/device_steps.cuh"

#include <cuda_pipeline_primitives.h>

namespace trigon::correlation::bits {

struct ProductArguments {
    Rule rule;
    const Tile* tiles = nullptr;
    const DeviceMask* masks = nullptr;
    const RowPair* pairs = nullptr;
    GlobalCells cells;
};

/// A block at work on one pair of row tiles.
template <bool TensorCores>
class PairProduct {
public:
    /// `memory` is shared, and has `sharedBytes`.
    __device__ PairProduct(const ProductArguments& arguments, void* memory)
        : in_(arguments), rule_(arguments.rule), shared_(*static_cast<Shared*>(memory)),
          bySlot_(reinterpret_cast<SlotTotals*>(&shared_ + 1)),
          index_(*reinterpret_cast<MaskIndex*>(bySlot_ + rule_.squares.slotCount())),
          pair_(arguments.pairs[blockIdx.x]),
          range_(rule_.rangeOf(rule_.rows[pair_.first], rule_.rows[pair_.second]))
    {
    }

    static constexpr std::size_t sharedBytes(int slots)
    {
        return sizeof(Shared) + slots * sizeof(SlotTotals) + MaskIndex::bytesFor(slots);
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
    /// Pairs of masks on their way into shared memory or in use. Tensor cores finish a pair sooner
    /// than memory can deliver the next.
    static constexpr int stages = TensorCores ? 4 : 2;
    static constexpr int maskQuads = sizeof(DeviceMask::fragments) / sizeof(uint4);

    struct Shared {
        uint4 masks[stages][2][maskQuads];
        unsigned slots[patches][blockThreads]; ///< of each accumulator's pair, a byte each
        unsigned pairs[mostSlots];             ///< how many are in each slot
    };

    /// For the pairs (i, j) in one slot.
    struct alignas(16) SlotTotals {
        unsigned sums[blockThreads];
        std::uint8_t pairsOf[2][tileRows]; ///< how many of them each i and each j is in
    };

    [[nodiscard]] __device__ static int firstQuarter() { return threadIdx.x / (2 * warpLanes); }
    [[nodiscard]] __device__ static int secondQuarter() { return threadIdx.x / warpLanes % 2; }

    __device__ void findSlots()
    {
        const int words = rule_.squares.slotCount() * sizeof(SlotTotals) / sizeof(unsigned);
        for (int n = threadIdx.x; n < words; n += blockThreads) {
            reinterpret_cast<unsigned*>(bySlot_)[n] = 0;
        }
        if (threadIdx.x < mostSlots) {
            shared_.pairs[threadIdx.x] = 0;
        }
        __syncthreads();
        const auto countPair = [&](int side, int slot, int row) {
            atomicAdd(reinterpret_cast<unsigned*>(bySlot_[slot].pairsOf[side]) + row / 4,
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
        index_.clear(rule_.squares.slotCount());
        __syncthreads();
        for (int k = threadIdx.x; k < count; k += blockThreads) {
            const Tile a =
                in_.tiles[std::size_t{1} * pair_.firstPlace * rule_.columnCount + first + k];
            const Tile b =
                in_.tiles[std::size_t{1} * pair_.secondPlace * rule_.columnCount + first + k];
            if (!rule_.isVoid(a) && !rule_.isVoid(b)) {
                addOnes(a, b);
                index_.add(k, a, b);
            }
        }
        __syncthreads();
        addMasks();
    }

    __device__ void addOnes(const Tile& first, const Tile& second) const
    {
        forEachSlot([&](int slot) {
            const auto sumWith = [&](int side) {
                return [&, side](std::size_t mask) {
                    const auto* const bits =
                        reinterpret_cast<const uint4*>(in_.masks[mask].rowSums);
                    const auto* const pairs =
                        reinterpret_cast<const uint2*>(bySlot_[slot].pairsOf[side]);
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

    /// Starts copying the walk's next pair of masks. Returns their slots, a byte each; 0 at the
    /// end.
    __device__ std::uint64_t fetch(StepWalk& walk, int stage)
    {
        const bool more = walk.advance();
        if (more) {
#pragma unroll
            for (int side = 0; side < 2; ++side) {
                const uint4* const mask = in_.masks[walk.mask(side)].fragments[0];
#pragma unroll
                for (int n = 0; n < maskQuads; n += blockThreads) {
                    __pipeline_memcpy_async(shared_.masks[stage][side] + n + threadIdx.x,
                                            mask + n + threadIdx.x, sizeof(uint4));
                }
            }
        }
        __pipeline_commit();
        return more ? walk.slot(0) + 256 * walk.slot(1) : 0;
    }

    /// Multiplies the two rows' masks in all columns of the index.
    __device__ void addMasks()
    {
        constexpr auto addProduct = TensorCores ? addByTensorCores : addByPopcounts;
        StepWalk walk(index_, rule_.squares.slotCount());
        std::uint64_t queue = 0; // the slots of each stage, 16 bits each, the next one lowest
        for (int stage = 0; stage < stages - 1; ++stage) {
            queue |= fetch(walk, stage) << (16 * stage);
        }
        for (int stage = 0; queue != 0;) {
            const auto slots = static_cast<std::uint16_t>(queue);
            Accumulators products = {};
            do {
                __pipeline_wait_prior(stages - 2);
                __syncthreads();
                queue |= fetch(walk, (stage + stages - 1) % stages) << (16 * (stages - 1));
                addProduct(products, shared_.masks[stage][0] + firstQuarter() * maskQuads / 2,
                           shared_.masks[stage][1] + secondQuarter() * maskQuads / 2);
                queue >>= 16U;
                stage = (stage + 1) % stages;
            } while (static_cast<std::uint16_t>(queue) == slots);
            addBySlot(products, slots % 256, slots / 256);
        }
    }

    /// Adds up the products of the masks `b` and `c` by the slots of their pairs (i, j).
    __device__ void addBySlot(const Accumulators& products, int b, int c)
    {
#pragma unroll
        for (int patch = 0; patch < patches; ++patch) {
            const unsigned packed = shared_.slots[patch][threadIdx.x];
#pragma unroll
            for (int n = 0; n < 4; ++n) {
                atomicAdd(bySlot_[packed >> (8 * n) & 0xFFU].sums + threadIdx.x,
                          products[patch][n]);
            }
        }
        // A warp's sum is at most 64 * 64 * 256 * columnsAtOnce = 2^30.
        forEachSlot([&](int slot) {
            const unsigned sum = sumOverWarp(atomicExch(bySlot_[slot].sums + threadIdx.x, 0U));
            if (laneIndex() == 0 && sum != 0) {
                atomicAdd(in_.cells.counts +
                              rule_.cellOf(term_, slot, Rule::maskLevel(b), Rule::maskLevel(c)),
                          0ULL + sum);
            }
        });
    }

    const ProductArguments& in_;
    const Rule& rule_;
    Shared& shared_;
    SlotTotals* bySlot_;
    MaskIndex& index_;
    RowPair pair_;
    Tile range_;
    int term_ = 0;
};

} // namespace trigon::correlation::bits
