#pragma once

#include "correlation/bits/bit_rule.hpp"
#include "correlation/counting/device_groups.cuh"

namespace trigon::correlation::bits {

/// A mask in the order in which the 16 x 8 x 256 matrix instruction wants its operands. Of 16 rows,
/// lane 4 g + t holds the 32-bit words t and t + 4 of rows g and g + 8.
struct alignas(16) DeviceMask {
    static constexpr int rowsInFragment = 16;

    uint4 fragments[tileRows / rowsInFragment][warpLanes];
    std::uint16_t rowSums[tileRows];

    __device__ unsigned& word(int row, int index)
    {
        uint4& four = fragments[row / rowsInFragment][row % 8 * 4 + index % 4];
        return reinterpret_cast<unsigned*>(&four)[row / 8 % 2 + index / 4 * 2];
    }
};

struct MaskArguments {
    Rule rule;
    const int* rows = nullptr;
    Tile* tiles = nullptr; ///< of the first of `rows`
    DeviceMask* masks = nullptr;
    unsigned* nextMask = nullptr;
};

/// Block (x, y) makes the tile of column x and row y; a thread takes one point of the column.
static __global__ void __launch_bounds__(tileColumns)
    makeTiles(const __grid_constant__ MaskArguments in)
{
    __shared__ std::uint8_t slots[tileRows][tileColumns];
    __shared__ DeviceMask mask;
    __shared__ int low;
    __shared__ int high;
    __shared__ unsigned firstMask;

    const Rule& rule = in.rule;
    const int row = in.rows[blockIdx.y];
    const int column = blockIdx.x;
    const int thread = threadIdx.x;
    Tile& tile = in.tiles[std::size_t{blockIdx.y} * rule.columnCount + column];
    if (column < row / 2) {
        return;
    }
    const Tile range = rule.rangeOf(rule.rows[row], rule.columns[column]);
    if (thread == 0) {
        tile = {};
        low = mostSlots;
        high = 0;
    }
    if (rule.isVoid(range)) {
        return;
    }
    __syncthreads();

    const int k = column * tileColumns + thread;
    const bool present = thread < rule.columns[column].size;
    const Vec3d point = rule.points[k];
    int lowest = mostSlots;
    int highest = 0;
    for (int r = 0; r < tileRows; ++r) {
        const int i = row * tileRows + r;
        const int slot = present && i < k ? rule.slotOf(rule.points[i], point, range) : 0;
        slots[r][thread] = slot;
        lowest = min(lowest, slot);
        highest = max(highest, slot);
    }
    atomicMin(&low, lowest);
    atomicMax(&high, highest);
    __syncthreads();
    if (thread == 0) {
        firstMask = atomicAdd(in.nextMask, high - low);
        tile = {firstMask, static_cast<std::uint8_t>(low), static_cast<std::uint8_t>(high)};
    }

    for (int slot = low + 1; slot <= high; ++slot) {
        for (int r = 0; r < tileRows; ++r) {
            const unsigned word = lanesWhere(slots[r][thread] >= slot);
            if (laneIndex() == 0) {
                mask.word(r, thread / warpLanes) = word;
            }
        }
        __syncthreads();
        DeviceMask& stored = in.masks[firstMask + slot - low - 1];
        stored.fragments[thread / warpLanes][laneIndex()] =
            mask.fragments[thread / warpLanes][laneIndex()];
        if (thread < tileRows) {
            int sum = 0;
            for (int index = 0; index < tileColumns / 32; ++index) {
                sum += __popc(mask.word(thread, index));
            }
            stored.rowSums[thread] = sum;
        }
        __syncthreads();
    }
}

} // namespace trigon::correlation::bits
