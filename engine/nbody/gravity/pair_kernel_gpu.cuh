#pragma once

#include "device/warp.cuh"
#include "nbody/gravity/group_walk.hpp"

namespace trigon::nbody::cuda {

constexpr int listCapacity = 256;
constexpr int sourcesPerLane = listCapacity / warpLanes;
/// A cluster's targets are repeated over the warp, and the repeats share its sources.
constexpr int clusterSize = 8;
constexpr int repeats = warpLanes / clusterSize;

/// A cluster's box. Its half sides are in units of the reach.
struct ClusterBox {
    float4 centre;
    float4 half;
};

struct PairMemory {
    float4 sources[listCapacity + repeats]; ///< with their masses
    float4 targets[largestGroup];
    float4 pulls[largestGroup];
    ClusterBox boxes[largestGroup / clusterSize];
};

__device__ inline Vec3f vectorOf(float4 v)
{
    return {v.x, v.y, v.z};
}

__device__ inline float4 packed(Vec3f v, float w = 0)
{
    return {v.x, v.y, v.z, w};
}

/// Widens each lane's box to hold those of all in its run of `Lanes`.
template <int Lanes, typename T>
__device__ void uniteBoxes(Vec3<T>& low, Vec3<T>& high)
{
#pragma unroll
    for (int axis = 0; axis < 3; ++axis) {
        for (int step = 1; step < Lanes; step *= 2) {
            low[axis] = min(low[axis], __shfl_xor_sync(allLanes, low[axis], step));
            high[axis] = max(high[axis], __shfl_xor_sync(allLanes, high[axis], step));
        }
    }
}

/// One warp's sums for a group of targets, whose sources come a list at a time. Places are in the
/// units of the law. All lanes make every call.
template <bool WithPotential>
class WarpSums {
public:
    __device__ WarpSums(const PairLaw& law, PairMemory& memory, int targets)
        : law_(law), memory_(memory), size_(targets)
    {
    }

    /// `placeOf` is also asked beyond the last target, and should then repeat one.
    template <typename PlaceOf>
    __device__ void placeTargets(PlaceOf placeOf)
    {
        for (int first = 0; first < size_; first += warpLanes) {
            const int i = first + laneIndex();
            Vec3f low = placeOf(i);
            Vec3f high = low;
            memory_.targets[i] = packed(low);
            memory_.pulls[i] = {};
            uniteBoxes<clusterSize>(low, high);
            if (i % clusterSize == 0) {
                memory_.boxes[i / clusterSize] = {packed(0.5F * (low + high)),
                                                  packed((0.5F / law_.reach) * (high - low))};
            }
        }
    }

    /// For a source from every lane.
    [[nodiscard]] __device__ bool hasRoom() const { return listed_ + warpLanes <= listCapacity; }

    __device__ void list(Vec3f place, float mass, bool wanted)
    {
        const unsigned wanting = lanesWhere(wanted);
        if (wanted) {
            memory_.sources[listed_ + rankAmong(wanting)] = packed(place, mass);
        }
        listed_ += __popc(wanting);
    }

    /// The list moves into registers, which frees its place for each cluster's choice from it.
    __device__ void sumList()
    {
        __syncwarp();
        float4 held[sourcesPerLane];
#pragma unroll
        for (int round = 0; round < sourcesPerLane; ++round) {
            const int i = round * warpLanes + laneIndex();
            held[round] = i < listed_ ? memory_.sources[i] : nowhere();
        }
#pragma unroll 1
        for (int cluster = 0; cluster * clusterSize < size_; ++cluster) {
            __syncwarp();
            const Choice choice = sift(held, memory_.boxes[cluster]);
            __syncwarp();
            sumCluster(cluster * clusterSize + laneIndex() % clusterSize, choice);
        }
        __syncwarp();
        listed_ = 0;
    }

    [[nodiscard]] __device__ Pull pullOn(int target) const
    {
        return {vectorOf(memory_.pulls[target]), memory_.pulls[target].w};
    }

private:
    /// A source that is out of reach and has no mass.
    __device__ static float4 nowhere() { return {1e9F, 0, 0, 0}; }

    /// Distant sources stand at the front of the list, and those that may be softened at its end.
    struct Choice {
        int distantEnd = 0;
        int nearBegin = listCapacity + repeats;
    };

    __device__ Choice sift(const float4 (&held)[sourcesPerLane], ClusterBox box)
    {
        const float scale = 1 / law_.reach;
        const float softenedWithin = saturated(law_.softening.radiusSquared * scale * scale);
        const auto gap = [scale](float offset, float half) {
            return saturated(fabsf(offset) * scale - half);
        };
        Choice choice;
#pragma unroll
        for (int round = 0; round < sourcesPerLane; ++round) {
            if (round % 2 == 0 && round * warpLanes >= listed_) {
                break;
            }
            const float4 source = held[round];
            const Vec3f offset = vectorOf(source) - vectorOf(box.centre);
            const Vec3f gaps{gap(offset.x, box.half.x), gap(offset.y, box.half.y),
                             gap(offset.z, box.half.z)};
            const float gap2 = dot(gaps, gaps);
            const bool near = gap2 < softenedWithin;
            const bool distant = gap2 < 1 && !near;
            const unsigned distantLanes = lanesWhere(distant);
            if (distant) {
                memory_.sources[choice.distantEnd + rankAmong(distantLanes)] = source;
            }
            choice.distantEnd += __popc(distantLanes);
            if (const unsigned nearLanes = lanesWhere(near); nearLanes != 0) {
                choice.nearBegin -= __popc(nearLanes);
                if (near) {
                    memory_.sources[choice.nearBegin + rankAmong(nearLanes)] = source;
                }
            }
        }
        if (laneIndex() < repeats) {
            memory_.sources[choice.distantEnd + laneIndex()] = nowhere();
        }
        return choice;
    }

    __device__ void sumCluster(int member, Choice choice)
    {
        const Vec3f target = vectorOf(memory_.targets[member]);
        const int repeat = laneIndex() / clusterSize;
        Pull pull;
#pragma unroll 4
        for (int first = 0; first < choice.distantEnd; first += repeats) {
            const float4 source = memory_.sources[first + repeat];
            addDistantPair<WithPotential>(pull, vectorOf(source) - target, source.w);
        }
#pragma unroll 1
        for (int i = choice.nearBegin + repeat; i < listCapacity + repeats; i += repeats) {
            const float4 source = memory_.sources[i];
            addPair<WithPotential>(pull, vectorOf(source) - target, source.w, law_.softening);
        }
        const auto total = [](float part) {
            for (int step = clusterSize; step < warpLanes; step *= 2) {
                part += __shfl_xor_sync(allLanes, part, step);
            }
            return part;
        };
        const Vec3f force{total(pull.force.x), total(pull.force.y), total(pull.force.z)};
        const float depth = WithPotential ? total(pull.depth) : 0;
        if (repeat == 0) {
            const float4 before = memory_.pulls[member];
            memory_.pulls[member] = packed(vectorOf(before) + force, before.w + depth);
        }
    }

    const PairLaw& law_;
    PairMemory& memory_;
    int size_;
    int listed_ = 0;
};

} // namespace trigon::nbody::cuda
