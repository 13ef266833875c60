#include "nbody/gravity/pair_kernel_gpu.cuh"

namespace trigon::nbody::cuda {
namespace {

constexpr int stackCapacity = 320;
constexpr int leavesPerRound = warpLanes / leafCapacity;

struct WarpMemory {
    PairMemory pairs;
    int2 leaves[warpLanes + leavesPerRound]; ///< first body and number of bodies
    std::int32_t stack[stackCapacity];
};

/// A warp walks the tree for one group, up to 32 nodes at a time. Everything happens in lane order,
/// so the sums are the same in every run.
template <bool WithPotential>
class WarpWalk {
public:
    __device__ WarpWalk(const GroupWalk& walk, WarpMemory& memory, std::size_t group)
        : walk_(walk), memory_(memory), members_(walk.targets + walk.groupStarts[group]),
          size_(static_cast<int>(walk.groupStarts[group + 1] - walk.groupStarts[group])),
          region_(regionOfTargets()), sums_(walk.law, memory.pairs, size_)
    {
    }

    __device__ void run()
    {
        sums_.placeTargets([this](int member) {
            return walk_.law.unitsPerTick * separation<float>(region_.centre, positionOf(member));
        });
        if (laneIndex() == 0) {
            memory_.stack[0] = *walk_.tree.root;
        }
        while (nodes_ + leaves_ > 0) {
            while (nodes_ + leaves_ > 0 && sums_.hasRoom()) {
                __syncwarp();
                if (nodes_ > 0 && leaves_ < leavesPerRound) {
                    visitNodes();
                } else {
                    unpackLeaves();
                }
            }
            sums_.sumList();
        }
        for (int i = laneIndex(); i < size_; i += warpLanes) {
            walk_.store(members_[i], sums_.pullOn(i));
        }
    }

private:
    /// The last target stands in for any beyond it.
    __device__ Point positionOf(int member) const
    {
        return walk_.bodies[members_[min(member, size_ - 1)]].position;
    }

    __device__ Region regionOfTargets() const
    {
        Point low = positionOf(laneIndex());
        Point high = low;
        for (int i = laneIndex() + warpLanes; i < size_; i += warpLanes) {
            low = lowerCorner(low, positionOf(i));
            high = upperCorner(high, positionOf(i));
        }
        uniteBoxes<warpLanes>(low, high);
        return {low, high};
    }

    /// With a nearly full stack it takes one node at a time, as a depth-first walk does, which
    /// needs no more than `deepestTree` further entries.
    __device__ void visitNodes()
    {
        const int taken = min(min(nodes_, warpLanes), max(1, stackCapacity - deepestTree - nodes_));
        nodes_ -= taken;
        const TreeNode node = walk_.tree.nodes[memory_.stack[nodes_ + min(laneIndex(), taken - 1)]];
        const Verdict verdict =
            laneIndex() < taken ? walk_.rule.judge(node, region_) : Verdict::Drop;
        __syncwarp();
        const bool descends = verdict == Verdict::Open && !node.isLeaf();
        const unsigned descending = lanesWhere(descends);
        if (descends) {
            memory_.stack[nodes_ + 2 * rankAmong(descending)] = node.left;
            memory_.stack[nodes_ + 2 * rankAmong(descending) + 1] = node.right;
        }
        nodes_ += 2 * __popc(descending);
        const bool unpacks = verdict == Verdict::Open && node.isLeaf();
        const unsigned unpacking = lanesWhere(unpacks);
        if (unpacks) {
            memory_.leaves[leaves_ + rankAmong(unpacking)] = {node.firstBody(), node.bodyCount()};
        }
        leaves_ += __popc(unpacking);
        list(node.monopole, verdict == Verdict::Accept);
    }

    __device__ void unpackLeaves()
    {
        const int index = leaves_ - 1 - laneIndex() / leafCapacity;
        const int place = laneIndex() % leafCapacity;
        const int2 leaf = memory_.leaves[max(index, 0)];
        list(walk_.tree.bodies[leaf.x + min(place, leaf.y - 1)], index >= 0 && place < leaf.y);
        leaves_ = max(0, leaves_ - leavesPerRound);
    }

    __device__ void list(Body body, bool present)
    {
        const Vec3f offset = separation<float>(region_.centre, body.position);
        sums_.list(walk_.law.unitsPerTick * offset, body.mass,
                   region_.gapSquared(offset) < walk_.rule.reachSquared && present);
    }

    const GroupWalk& walk_;
    WarpMemory& memory_;
    const std::uint32_t* members_;
    int size_;
    Region region_;
    WarpSums<WithPotential> sums_;
    int nodes_ = 1;  ///< on the stack
    int leaves_ = 0; ///< opened, but not yet unpacked
};

template <bool WithPotential>
__global__ void __launch_bounds__(warpLanes) walkKernel(const __grid_constant__ GroupWalk walk)
{
    __shared__ WarpMemory memory;
    WarpWalk<WithPotential>(walk, memory, blockIdx.x).run();
}

} // namespace

void walkGroups(const GroupWalk& walk)
{
    if (walk.groups == 0) {
        return;
    }
    const auto kernel = walk.law.withPotential ? walkKernel<true> : walkKernel<false>;
    kernel<<<static_cast<unsigned>(walk.groups), warpLanes>>>(walk);
    checkLaunch("walking the tree");
}

} // namespace trigon::nbody::cuda
