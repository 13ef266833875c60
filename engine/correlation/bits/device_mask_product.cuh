#pragma once

#include "correlation/bits/device_masks.cuh"

namespace trigon::correlation::bits {

/// Four warps, each with a 64 x 64 quarter of the pairs (i, j) in its accumulators.
constexpr int blockThreads = 128;
constexpr int quarter = tileRows / 2;
constexpr int fragments = quarter / DeviceMask::rowsInFragment;
/// Of 16 x 8 pairs, four to a lane.
constexpr int patches = 2 * fragments * fragments;

using Accumulators = int[patches][4];

/// Adds the product of a quarter of two masks.
__device__ inline void addByPopcounts(Accumulators& sums, const uint4* first, const uint4* second)
{
#pragma unroll 1
    for (int word = 0; word < 4; ++word) {
#pragma unroll
        for (int patch = 0; patch < patches; ++patch) {
            const uint4 x = first[patch / (2 * fragments) * warpLanes + laneIndex() / 4 * 4 + word];
#pragma unroll
            for (int j = 0; j < 2; ++j) {
                const uint4 y = second[patch / 2 % fragments * warpLanes +
                                       (laneIndex() % 4 * 2 + j) * 4 + word];
                const unsigned early = patch % 2 == 0 ? y.x : y.y;
                const unsigned late = patch % 2 == 0 ? y.z : y.w;
                sums[patch][j] += __popc(x.x & early) + __popc(x.z & late);
                sums[patch][2 + j] += __popc(x.y & early) + __popc(x.w & late);
            }
        }
    }
}

/// The same on tensor cores, where they have 1-bit products.
__device__ inline void addByTensorCores(Accumulators& sums, const uint4* first, const uint4* second)
{
#if __CUDA_ARCH__ >= 800 && __CUDA_ARCH__ < 1000
    uint4 a[fragments];
    uint4 b[fragments];
#pragma unroll
    for (int m = 0; m < fragments; ++m) {
        a[m] = first[m * warpLanes + laneIndex()];
        b[m] = second[m * warpLanes + laneIndex()];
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

} // namespace trigon::correlation::bits
