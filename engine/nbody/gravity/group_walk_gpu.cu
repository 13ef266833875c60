#include "device/cuda.cuh"
#include "nbody/gravity/group_walk.hpp"

namespace trigon::nbody::cuda {
namespace {

constexpr int warpsPerBlock = 4;
constexpr int stackCapacity = 384;
/// Sources are summed when there are this many, which leaves room for a warp's worth more.
constexpr int fullList = 128;

struct WarpMemory {
    float4 sources[fullList + warpLanes];
    int2 leaves[warpLanes]; ///< first body and number of bodies
    std::int32_t stack[stackCapacity];
};

__device__ int lane()
{
    return static_cast<int>(threadIdx.x) % warpLanes;
}

/// How many lanes before this one have their bit in `mask`.
__device__ int rankIn(unsigned mask)
{
    return __popc(mask & ((1U << static_cast<unsigned>(lane())) - 1));
}

__device__ Region regionOfWarp(Point position)
{
    Point low = position;
    Point high = position;
    const auto across = [](Point p, int step) {
        return Point{__shfl_xor_sync(allLanes, p.x, step), __shfl_xor_sync(allLanes, p.y, step),
                     __shfl_xor_sync(allLanes, p.z, step)};
    };
    for (int step = 1; step < warpLanes; step *= 2) {
        low = lowerCorner(low, across(low, step));
        high = upperCorner(high, across(high, step));
    }
    return {low, high};
}

/// A warp walks the tree for one group, up to 32 nodes at a time. Each lane has a target; a small
/// group repeats its targets, and the repeats share the sources between them. Everything happens
/// in lane order, so the sums are the same in every run.
template <bool WithPotential>
class WarpWalk {
public:
    __device__ WarpWalk(const GroupWalk& walk, WarpMemory& memory, Point position, int width)
        : walk_(walk), memory_(memory), region_(regionOfWarp(position)),
          target_(walk.unitsPerTick * separation<float>(region_.centre, position)), width_(width)
    {
    }

    __device__ Pull run()
    {
        if (lane() == 0) {
            memory_.stack[0] = *walk_.tree.root;
        }
        for (int pending = 1; pending > 0;) {
            pending = visitNodes(pending);
        }
        sumList();
        for (int step = width_; step < warpLanes; step *= 2) {
            pull_.force.x += __shfl_xor_sync(allLanes, pull_.force.x, step);
            pull_.force.y += __shfl_xor_sync(allLanes, pull_.force.y, step);
            pull_.force.z += __shfl_xor_sync(allLanes, pull_.force.z, step);
            pull_.depth += __shfl_xor_sync(allLanes, pull_.depth, step);
        }
        return pull_;
    }

private:
    /// Returns the stack's new size. Near the top it takes one node at a time, as a depth-first
    /// walk does, which needs no more than `deepestTree` further entries.
    __device__ int visitNodes(int pending)
    {
        const int taken =
            min(min(pending, warpLanes), max(1, stackCapacity - deepestTree - pending));
        pending -= taken;
        __syncwarp();
        TreeNode node;
        Verdict verdict = Verdict::Drop;
        if (lane() < taken) {
            node = walk_.tree.nodes[memory_.stack[pending + lane()]];
            verdict = walk_.judge(node, region_);
        }
        __syncwarp();
        const bool descends = verdict == Verdict::Open && !node.isLeaf();
        const unsigned descending = __ballot_sync(allLanes, descends ? 1 : 0);
        if (descends) {
            memory_.stack[pending + 2 * rankIn(descending)] = node.left;
            memory_.stack[pending + 2 * rankIn(descending) + 1] = node.right;
        }
        const bool unpacks = verdict == Verdict::Open && node.isLeaf();
        const unsigned unpacking = __ballot_sync(allLanes, unpacks ? 1 : 0);
        if (unpacks) {
            memory_.leaves[rankIn(unpacking)] = {node.firstBody(), node.bodyCount()};
        }
        list(node.monopole, verdict == Verdict::Accept);
        unpackLeaves(__popc(unpacking));
        return pending + 2 * __popc(descending);
    }

    __device__ void unpackLeaves(int count)
    {
        __syncwarp();
        for (int first = 0; first < count; first += warpLanes / leafCapacity) {
            const int leaf = first + lane() / leafCapacity;
            const int place = lane() % leafCapacity;
            const bool present = leaf < count && place < memory_.leaves[leaf].y;
            list(present ? walk_.tree.bodies[memory_.leaves[leaf].x + place] : Body{}, present);
        }
    }

    __device__ void list(Body body, bool present)
    {
        const Vec3f offset = separation<float>(region_.centre, body.position);
        const bool wanted = present && region_.gapSquared(offset) < walk_.rule.reachSquared;
        const unsigned wanting = __ballot_sync(allLanes, wanted ? 1 : 0);
        if (wanted) {
            const Vec3f scaled = walk_.unitsPerTick * offset;
            memory_.sources[listed_ + rankIn(wanting)] = {scaled.x, scaled.y, scaled.z, body.mass};
        }
        listed_ += __popc(wanting);
        if (listed_ >= fullList) {
            sumList();
        }
    }

    __device__ void sumList()
    {
        const int repeats = warpLanes / width_;
        __syncwarp();
#pragma unroll 4
        for (int i = lane() / width_; i < listed_; i += repeats) {
            const float4 source = memory_.sources[i];
            addPair<WithPotential>(pull_, Vec3f{source.x, source.y, source.z} - target_, source.w,
                                   walk_.softening);
        }
        __syncwarp();
        listed_ = 0;
    }

    const GroupWalk& walk_;
    WarpMemory& memory_;
    Region region_;
    Vec3f target_;
    int width_; ///< the targets' number, rounded up to a power of two
    int listed_ = 0;
    Pull pull_;
};

template <bool WithPotential>
__global__ void __launch_bounds__(warpsPerBlock* warpLanes)
    walkKernel(const __grid_constant__ GroupWalk walk)
{
    __shared__ WarpMemory memory[warpsPerBlock];
    const unsigned warp = threadIdx.x / warpLanes;
    const std::size_t group = std::size_t{blockIdx.x} * warpsPerBlock + warp;
    if (group >= walk.groups) {
        return;
    }
    const std::uint32_t first = walk.groupStarts[group];
    const auto members = static_cast<int>(walk.groupStarts[group + 1] - first);
    int width = 1;
    while (width < members) {
        width *= 2;
    }
    const std::uint32_t body = walk.targets[first + min(lane() % width, members - 1)];
    const Pull pull =
        WarpWalk<WithPotential>(walk, memory[warp], walk.bodies[body].position, width).run();
    if (lane() < members) {
        walk.store(body, pull);
    }
}

} // namespace

void walkGroups(const GroupWalk& walk)
{
    if (walk.groups == 0) {
        return;
    }
    const auto kernel = walk.potentials == nullptr ? walkKernel<false> : walkKernel<true>;
    kernel<<<blocksFor(walk.groups, warpsPerBlock), warpsPerBlock * warpLanes>>>(walk);
    checkLaunch("walking the tree");
}

} // namespace trigon::nbody::cuda
