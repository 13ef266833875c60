#pragma once

#include "search/walker.cuh"

/// Five ways to divide range searches among a GPU's threads. A team is a block, of a power of two
/// of whole warps, with one query. A node that finds no room in a queue or stack is walked by the
/// thread that holds it.
namespace trigon::search {

constexpr unsigned largestTeam = 512;
/// A team's shared memory holds this many nodes for each of its threads.
constexpr unsigned nodesForEachThread = 16;
extern __shared__ Node teamNodes[];

/// A thread for each query and each node of `topHeight`. With one tree that is `per_query`, and
/// with several `forest`.
template <typename Region>
__global__ void walkAlone(const __grid_constant__ Pass pass)
{
    const Tally thread = threadInGrid();
    const Tally tree = thread / pass.size;
    Walker<Region> walker(pass, static_cast<unsigned>(thread % pass.size));
    // The spare threads of the last block get a tree that is not there.
    const auto trees = static_cast<Tally>(pass.tree.nodes(pass.topHeight));
    walker.walkInStep(Node::nodeAt(pass.topHeight, static_cast<unsigned>(min(tree, trees))));
    walker.finish();
}

/// `branch`: the tree is cut where it has a subtree for each thread of the team.
template <typename Region>
__global__ void __launch_bounds__(largestTeam) walkBranches(const __grid_constant__ Pass pass)
{
    Walker<Region> walker(pass, blockIdx.x);
    const int height = max(0, pass.tree.rootHeight - (__ffs(static_cast<int>(blockDim.x)) - 1));
    walker.walkInStep(Node::nodeAt(height, threadIdx.x));
    walker.finish();
}

/// `adaptive`: each thread goes breadth first through a queue of its own. Every few steps the
/// queues are poured together and dealt out evenly.
template <typename Region>
__global__ void __launch_bounds__(largestTeam) walkQueues(const __grid_constant__ Pass pass)
{
    __shared__ unsigned pooled;
    Walker<Region> walker(pass, blockIdx.x);
    Node queue[nodesForEachThread];
    unsigned front = 0;
    unsigned back = 0;
    const auto push = [&](Node node) { queue[back++ % nodesForEachThread] = node; };
    const auto pop = [&] { return queue[front++ % nodesForEachThread]; };
    if (threadIdx.x == 0) {
        push(Node::nodeAt(pass.tree.rootHeight, 0));
    }
    while (__syncthreads_or(front != back ? 1 : 0) != 0) {
        if (threadIdx.x == 0) {
            pooled = 0;
        }
        for (int step = 0; step < pass.rebalanceSteps && front != back; ++step) {
            const Node node = pop();
            if (back - front + 2 > nodesForEachThread) {
                walker.walk(node);
            } else if (walker.splits(node)) {
                push(node.child(0));
                push(node.child(1));
            }
        }
        __syncthreads();
        const unsigned held = back - front;
        const unsigned start = atomicAdd(&pooled, held);
        for (unsigned i = 0; i < held; ++i) {
            teamNodes[start + i] = pop();
        }
        __syncthreads();
        for (unsigned place = threadIdx.x; place < pooled; place += blockDim.x) {
            push(teamNodes[place]);
        }
    }
    walker.finish();
}

/// `shared_stack`: each thread goes depth first, keeping one child and leaving the other on the
/// team's stack, from which idle threads take. Pushing and popping take turns, so an attempt on a
/// full or empty stack can be undone.
template <typename Region>
__global__ void __launch_bounds__(largestTeam) walkSharedStack(const __grid_constant__ Pass pass)
{
    __shared__ int top;
    const int room = static_cast<int>(blockDim.x * nodesForEachThread);
    Walker<Region> walker(pass, blockIdx.x);
    Node node = Node::nodeAt(pass.tree.rootHeight, 0);
    bool holding = threadIdx.x == 0;
    if (holding) {
        top = 0;
    }
    // If no thread holds a node, all have just found the stack empty.
    while (__syncthreads_or(holding ? 1 : 0) != 0) {
        holding = holding && walker.splits(node);
        if (holding) {
            if (const int place = atomicAdd(&top, 1); place < room) {
                teamNodes[place] = node.child(1);
            } else {
                atomicSub(&top, 1);
                walker.walk(node.child(1));
            }
            node = node.child(0);
        }
        __syncthreads();
        if (!holding) {
            const int place = atomicSub(&top, 1) - 1;
            holding = place >= 0;
            if (holding) {
                node = teamNodes[place];
            } else {
                atomicAdd(&top, 1);
            }
        }
    }
    walker.finish();
}

} // namespace trigon::search
