#pragma once

#include "device/warp.cuh"
#include "search/queries.hpp"
#include "spatial/tree_view.hpp"

namespace trigon::search {

using Tally = unsigned long long;

/// One launch over a batch of queries, which either counts or lists.
struct Pass {
    TreeView tree;
    const unsigned* rows = nullptr; ///< of the points in tree order
    int topHeight = 0;              ///< of the forest's trees
    int rebalanceSteps = 1;

    Queries queries;
    std::int64_t first = 0;          ///< the batch's first query
    unsigned size = 0;               ///< of `order`
    const unsigned* order = nullptr; ///< the queries to answer, counted from `first`

    /// For each query, zero if the pass counts, and else its start in `matches`. Each match adds 1.
    Tally* tallies = nullptr;
    /// Receives query << `rowBits` | row, unless it is null.
    Tally* matches = nullptr;
    int rowBits = 0;
    /// The nodes that all threads visited, and the most that one did.
    Tally* visits = nullptr;
};

/// A node of the tree in 32 bits, for stacks and queues.
struct Node {
    unsigned height : 5;
    unsigned index : 27;

    [[nodiscard]] __device__ Node child(unsigned which) const
    {
        return nodeAt(height - 1, 2 * index + which);
    }
    static __device__ Node nodeAt(unsigned height, unsigned index) { return {height, index}; }
};

/// One thread's share of one query. The strategies differ only in who takes which node.
template <typename Region>
class Walker {
public:
    /// `slot` indexes `pass.order`.
    __device__ Walker(const Pass& pass, unsigned slot)
        : pass_(pass), query_(pass.order[slot]),
          region_(pass.queries.region<Region>(pass.first + query_))
    {
    }

    /// Deals with `node`, or returns true if its two children must be dealt with instead.
    __device__ bool splits(Node node)
    {
        if (!opens(node.height, node.index)) {
            return false;
        }
        if (node.height == 0) {
            scan(node.index);
        }
        return node.height > 0;
    }

    /// Deals with all that is below `top`, alone and without a stack.
    __device__ void walk(Node top)
    {
        for (Trail trail = trailBelow(top); findLeaf(trail); trail.skip()) {
            scan(trail.leaf);
        }
    }

    /// The same for all lanes of a warp at once. They find a leaf each, and wait to scan together.
    __device__ void walkInStep(Node top)
    {
        Trail trail = trailBelow(top);
        for (bool found = findLeaf(trail); lanesWhere(found) != 0; found = findLeaf(trail)) {
            if (found) {
                scan(trail.leaf);
                trail.skip();
            }
            __syncwarp();
        }
    }

    /// All lanes of a warp must call it together.
    __device__ void finish()
    {
        if (pass_.matches == nullptr && found_ > 0) {
            atomicAdd(pass_.tallies + query_, Tally{found_});
        }
        const unsigned sum = sumOverWarp(visited_);
        unsigned most = visited_;
        for (int step = 1; step < warpLanes; step *= 2) {
            most = max(most, __shfl_xor_sync(allLanes, most, step));
        }
        if (laneIndex() == 0) {
            atomicAdd(pass_.visits, Tally{sum});
            atomicMax(pass_.visits + 1, Tally{most});
        }
    }

private:
    /// The node of `height` that starts at `leaf` is next, and the way ends before the leaf `end`.
    struct Trail {
        int height;
        int leaf;
        int end;

        __device__ void skip()
        {
            leaf += 1 << height;
            height = __ffs(leaf) - 1;
        }
    };

    /// It is empty if there is no such node.
    [[nodiscard]] __device__ Trail trailBelow(Node top) const
    {
        const int leaf = top.index << top.height;
        return {static_cast<int>(top.height), leaf,
                min(leaf + (1 << top.height), static_cast<int>(pass_.tree.nodes(0)))};
    }

    /// Goes on to the next leaf that must be scanned, if there is one.
    __device__ bool findLeaf(Trail& trail)
    {
        while (trail.leaf < trail.end) {
            if (!opens(trail.height, trail.leaf >> trail.height)) {
                trail.skip();
            } else if (trail.height == 0) {
                return true;
            } else {
                --trail.height;
            }
        }
        return false;
    }

    /// Counting takes a covered node whole. Listing goes on to its leaves, which a team can share.
    __device__ bool opens(int height, int index)
    {
        const TreeView& tree = pass_.tree;
        if (index >= tree.nodes(height)) {
            return false;
        }
        const Bounds bounds = tree.boundsOf(height, index);
        if (!region_.touches(bounds)) {
            return false;
        }
        ++visited_;
        if (pass_.matches == nullptr && region_.covers(bounds)) {
            found_ += static_cast<unsigned>(tree.last(height, index) - tree.first(height, index));
            return false;
        }
        return true;
    }

    __device__ void scan(int leaf)
    {
        const std::int64_t first = pass_.tree.first(0, leaf);
        const int size = static_cast<int>(pass_.tree.last(0, leaf) - first);
        unsigned held = 0;
#pragma unroll 8
        for (int i = 0; i < size; ++i) {
            held |= (region_.holds(pass_.tree.points[first + i]) ? 1U : 0U) << i;
        }
        found_ += __popc(held);
        if (pass_.matches != nullptr && held != 0) {
            Tally place = atomicAdd(pass_.tallies + query_, static_cast<Tally>(__popc(held)));
            for (; held != 0; held &= held - 1) {
                const unsigned row = pass_.rows[first + __ffs(static_cast<int>(held)) - 1];
                pass_.matches[place++] = Tally{query_} << pass_.rowBits | row;
            }
        }
    }

    const Pass& pass_;
    unsigned query_;
    Region region_;
    unsigned found_ = 0;
    unsigned visited_ = 0;
};

} // namespace trigon::search
