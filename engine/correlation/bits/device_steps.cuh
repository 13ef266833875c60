#pragma once

#include "correlation/bits/bit_rule.hpp"
#include "device/warp.cuh"

namespace trigon::correlation::bits {

/// As many as a warp has bits in one word a lane.
constexpr int columnsAtOnce = 32 * warpLanes;

/// Which masks two row tiles have in `columnsAtOnce` columns. It lives in shared memory.
struct MaskIndex {
    /// By row tile and column: the number of its mask of any slot, less that slot.
    std::uint32_t bases[2][columnsAtOnce];
    /// Bit b of c: some column has the first row's mask b and the second's mask c.
    unsigned long long meets[mostSlots];
    /// By slot and row tile, a bit for each column that has the mask. Only the slots in use have
    /// memory, so this stays last.
    unsigned columnsWith[mostSlots][2][warpLanes];

    __host__ __device__ static constexpr std::size_t bytesFor(int slots)
    {
        return sizeof(MaskIndex) - (mostSlots - slots) * sizeof(columnsWith[0]);
    }

    /// By the whole block.
    __device__ void clear(int slots)
    {
        for (int n = threadIdx.x; n < slots * 2 * warpLanes; n += blockDim.x) {
            columnsWith[n / (2 * warpLanes)][n / warpLanes % 2][n % warpLanes] = 0;
        }
        if (threadIdx.x < mostSlots) {
            meets[threadIdx.x] = 0;
        }
    }

    __device__ void add(int column, const Tile& first, const Tile& second)
    {
        if (first.masks() == 0 || second.masks() == 0) {
            return;
        }
        bases[0][column] = first.firstMask - first.low - 1;
        bases[1][column] = second.firstMask - second.low - 1;
        for (int b = first.low + 1; b <= first.high; ++b) {
            atomicOr(&columnsWith[b][0][column / 32], 1U << (column % 32));
        }
        const unsigned long long firsts = (2ULL << first.high) - (2ULL << first.low);
        for (int c = second.low + 1; c <= second.high; ++c) {
            atomicOr(&columnsWith[c][1][column / 32], 1U << (column % 32));
            auto* const halves = reinterpret_cast<unsigned*>(meets + c);
            atomicOr(halves, static_cast<unsigned>(firsts));
            if (first.high >= 32) {
                atomicOr(halves + 1, static_cast<unsigned>(firsts >> 32U));
            }
        }
    }
};

/// Goes through all pairs of masks that share a column, with those of the same two slots in a row.
/// A whole warp walks together, and every warp takes the same steps.
class StepWalk {
public:
    __device__ StepWalk(const MaskIndex& index, int slots) : index_(index), slots_(slots) {}

    /// False once there are no more.
    __device__ bool advance()
    {
        if (columnsLeft_ == 0) {
            while (wordsLeft_ == 0) {
                if (!nextSlots()) {
                    return false;
                }
            }
            word_ = takeLowest(wordsLeft_);
            columnsLeft_ = __shfl_sync(allLanes, ownWord_, word_);
        }
        column_ = 32 * word_ + takeLowest(columnsLeft_);
        return true;
    }

    [[nodiscard]] __device__ int slot(int side) const { return side == 0 ? first_ : second_; }
    [[nodiscard]] __device__ std::uint32_t mask(int side) const
    {
        return index_.bases[side][column_] + slot(side);
    }

private:
    __device__ static int takeLowest(unsigned& bits)
    {
        const int lowest = __ffs(static_cast<int>(bits)) - 1;
        bits &= bits - 1;
        return lowest;
    }

    __device__ bool nextSlots()
    {
        while (firstsLeft_ == 0) {
            if (second_ + 1 == slots_) {
                return false;
            }
            firstsLeft_ = index_.meets[++second_];
        }
        first_ = __ffsll(static_cast<long long>(firstsLeft_)) - 1;
        firstsLeft_ &= firstsLeft_ - 1;
        ownWord_ = index_.columnsWith[first_][0][laneIndex()] &
                   index_.columnsWith[second_][1][laneIndex()];
        wordsLeft_ = lanesWhere(ownWord_ != 0);
        return true;
    }

    const MaskIndex& index_;
    int slots_;
    int first_ = 0;
    int second_ = 0;
    unsigned long long firstsLeft_ = 0;
    unsigned ownWord_ = 0; ///< this lane's 32 of the columns that have both masks
    unsigned wordsLeft_ = 0;
    int word_ = 0;
    unsigned columnsLeft_ = 0;
    int column_ = 0;
};

} // namespace trigon::correlation::bits
