#pragma once

#include "device/cuda.cuh"

#include <type_traits>

/// What the lanes of a warp do together. All 32 must make the call.
namespace trigon {

__device__ inline int laneIndex()
{
    return static_cast<int>(threadIdx.x) % warpLanes;
}

/// A bit for each lane of the warp whose condition holds.
__device__ inline unsigned lanesWhere(bool condition)
{
    return __ballot_sync(allLanes, condition ? 1 : 0);
}

/// How many of the lanes in `lanes` come before this one.
__device__ inline int rankAmong(unsigned lanes)
{
    return __popc(lanes & ((1U << laneIndex()) - 1));
}

/// The next number from a counter that all warps share.
__device__ inline unsigned takeTicket(unsigned* counter)
{
    return __shfl_sync(allLanes, laneIndex() == 0 ? atomicAdd(counter, 1U) : 0U, 0);
}

/// Every lane gets the sum.
template <typename T>
__device__ T sumOverWarp(T value)
{
#if __CUDA_ARCH__ >= 800
    if constexpr (std::is_integral_v<T> && sizeof(T) == sizeof(int)) {
        return __reduce_add_sync(allLanes, value);
    } else
#endif
    {
        for (int distance = 1; distance < warpLanes; distance *= 2) {
            value += __shfl_xor_sync(allLanes, value, distance);
        }
        return value;
    }
}

} // namespace trigon
