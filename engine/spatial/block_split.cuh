#pragma once

#include "core/vec3.hpp"
#include "device/warp.cuh"

#include <cfloat>

namespace trigon {

/// The lowest heights of a k-d tree, which a block builds in shared memory. All its threads make
/// every call. Thread t looks after places 2t and 2t + 1, so a warp has a node of height 1.
///
/// Each place has a *key*, whose low bits say which of the block's points is there. Keys all
/// differ, so the tree is always the same. Only the order comes from here, and float32 is enough
/// for that.
class BlockSplit {
public:
    static constexpr int height = 6;
    static constexpr int points = warpLanes << height;
    static constexpr int threads = points / 2;

    struct Memory {
        float along[3][points];
        unsigned keys[points];
        float low[3][threads / warpLanes]; ///< of each warp's points
        float high[3][threads / warpLanes];
    };

    /// Takes the `size` points of `input` that `rows` names.
    __device__ BlockSplit(Memory& memory, const Vec3d* input, unsigned* rows, int size)
        : memory_(memory), rows_(rows), size_(size)
    {
        const Vec3d origin = input[rows[size / 2]];
        for (unsigned point = own(0); point <= own(1); ++point) {
            const Vec3d way = point < size_ ? input[rows[point]] - origin : Vec3d{};
#pragma unroll
            for (int axis = 0; axis < 3; ++axis) {
                memory.along[axis][point] = static_cast<float>(way[axis]);
            }
            memory.keys[point] = point;
        }
    }

    /// Sorts each node of this height along its widest axis.
    __device__ void split(int nodeHeight) const
    {
        fitWarps();
        __syncthreads();
        const Range range = widestRange(nodeHeight);
        for (unsigned place = own(0); place <= own(1); ++place) {
            const unsigned point = pointAt(place);
            const float share =
                __saturatef((memory_.along[range.axis][point] - range.low) / range.width);
            // The places beyond the last point stay at the end.
            const unsigned step = point < size_ ? static_cast<unsigned>(share * steps) : steps;
            memory_.keys[place] = step * points + point;
        }
        sortRuns(warpLanes << nodeHeight);
    }

    /// Puts the rows in the new order.
    __device__ void finish() const
    {
        const unsigned moved[]{own(0) < size_ ? rows_[pointAt(own(0))] : 0,
                               own(1) < size_ ? rows_[pointAt(own(1))] : 0};
        __syncthreads();
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            if (own(i) < size_) {
                rows_[own(i)] = moved[i];
            }
        }
    }

private:
    static constexpr unsigned steps = 1U << 20U;

    struct Range {
        int axis = 0;
        float low = 0;
        float width = 0;
    };

    __device__ static unsigned own(unsigned which) { return 2 * threadIdx.x + which; }
    __device__ unsigned pointAt(unsigned place) const { return memory_.keys[place] % points; }

    __device__ void fitWarps() const
    {
        for (int axis = 0; axis < 3; ++axis) {
            float low = FLT_MAX;
            float high = -FLT_MAX;
            for (unsigned place = own(0); place <= own(1) && place < size_; ++place) {
                low = fminf(low, memory_.along[axis][pointAt(place)]);
                high = fmaxf(high, memory_.along[axis][pointAt(place)]);
            }
            for (int distance = 1; distance < warpLanes; distance *= 2) {
                low = fminf(low, __shfl_xor_sync(allLanes, low, distance));
                high = fmaxf(high, __shfl_xor_sync(allLanes, high, distance));
            }
            if (laneIndex() == 0) {
                memory_.low[axis][threadIdx.x / warpLanes] = low;
                memory_.high[axis][threadIdx.x / warpLanes] = high;
            }
        }
    }

    /// Of the node to which this warp belongs.
    __device__ Range widestRange(int nodeHeight) const
    {
        const unsigned warps = 1U << (nodeHeight - 1);
        const unsigned fellow = (threadIdx.x / warpLanes) ^ (laneIndex() & (warps - 1));
        Range widest;
        for (int axis = 0; axis < 3; ++axis) {
            float low = memory_.low[axis][fellow];
            float high = memory_.high[axis][fellow];
            for (unsigned distance = 1; distance < warps; distance *= 2) {
                low = fminf(low, __shfl_xor_sync(allLanes, low, distance));
                high = fmaxf(high, __shfl_xor_sync(allLanes, high, distance));
            }
            widest = high - low > widest.width ? Range{axis, low, high - low} : widest;
        }
        return widest;
    }

    /// Batcher's (1968) bitonic sort, of each run of `length` keys.
    __device__ void sortRuns(unsigned length) const
    {
        for (unsigned merged = 2; merged <= length; merged *= 2) {
            for (unsigned gap = merged / 2; gap > 0; gap /= 2) {
                // A warp's places are its own in this step and the last, unless the gap is wide.
                gap >= warpLanes ? __syncthreads() : __syncwarp();
                const unsigned first = 2 * threadIdx.x - (threadIdx.x & (gap - 1));
                const unsigned second = first ^ (2 * gap == merged ? merged - 1 : gap);
                const unsigned a = memory_.keys[first];
                const unsigned b = memory_.keys[second];
                memory_.keys[first] = min(a, b);
                memory_.keys[second] = max(a, b);
            }
        }
    }

    Memory& memory_;
    unsigned* rows_;
    unsigned size_;
};

} // namespace trigon
