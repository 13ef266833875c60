#pragma once

#include "nbody/compute/atomics.hpp"
#include "nbody/compute/tree_nodes.hpp"

#include <cstddef>
#include <cstdint>

namespace trigon::nbody {

/// Sorted keys, or those of them that `subset` lists.
struct KeySequence {
    const std::uint64_t* keys;
    const std::uint32_t* subset;
    std::size_t size;

    /// How many leading bits two entries share, with each one's index appended to its key.
    [[nodiscard]] TRIGON_HOST_DEVICE int sharedBits(std::size_t i, std::size_t j) const
    {
        const std::uint64_t differing =
            subset == nullptr ? keys[i] ^ keys[j] : keys[subset[i]] ^ keys[subset[j]];
        return differing != 0 ? leadingZeros(differing) : 64 + leadingZeros(i ^ j);
    }
};

namespace step {

struct MortonKey {
    const Body* bodies;
    const std::uint32_t* chosen;
    int bitsPerAxis;
    std::uint64_t* keys;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        const Point p = bodies[chosen[i]].position;
        keys[i] = spread(p.x) << 2U | spread(p.y) << 1U | spread(p.z);
    }

    /// Puts two zeros between each two of the leading bits.
    [[nodiscard]] TRIGON_HOST_DEVICE std::uint64_t spread(std::uint32_t ticks) const
    {
        std::uint64_t bits = ticks >> static_cast<unsigned>(32 - bitsPerAxis);
        bits = (bits | bits << 32U) & 0x001F00000000FFFFULL;
        bits = (bits | bits << 16U) & 0x001F0000FF0000FFULL;
        bits = (bits | bits << 8U) & 0x100F00F00F00F00FULL;
        bits = (bits | bits << 4U) & 0x10C30C30C30C30C3ULL;
        return (bits | bits << 2U) & 0x1249249249249249ULL;
    }
};

/// Cuts a sequence into the largest cells of the binary radix tree that hold at most `capacity`
/// entries and share at least `leastBits`. Holds where a cell starts, and at the sequence's end.
struct StartsCell {
    KeySequence sequence;
    std::size_t capacity;
    int leastBits;

    TRIGON_HOST_DEVICE bool operator()(std::size_t i) const
    {
        if (i == 0 || i == sequence.size) {
            return true;
        }
        const int bits = sequence.sharedBits(i - 1, i);
        if (bits < leastBits) {
            return true;
        }
        // Is the smallest cell that holds both i - 1 and i too full? Most are nowhere near.
        const std::size_t half = capacity / 2;
        if ((i <= half || sequence.sharedBits(i - half - 1, i) < bits) &&
            (i + half >= sequence.size || sequence.sharedBits(i - 1, i + half) < bits)) {
            return false;
        }
        std::size_t first = i > capacity ? i - capacity : 0;
        for (std::size_t inside = i - 1; first < inside;) {
            const std::size_t middle = (first + inside) / 2;
            const bool shares = sequence.sharedBits(middle, i) >= bits;
            inside = shares ? middle : inside;
            first = shares ? first : middle + 1;
        }
        return first + capacity < sequence.size &&
               sequence.sharedBits(first, first + capacity) >= bits;
    }
};

/// `StartsCell` for the leaves of all keys, mostly without a branch that depends on them.
struct StartsLeaf {
    KeySequence sequence;

    TRIGON_HOST_DEVICE bool operator()(std::size_t i) const
    {
        const std::uint64_t* const keys = sequence.keys;
        if (i < leafCapacity || i + leafCapacity > sequence.size || keys[i - 1] == keys[i]) {
            return StartsCell{sequence, leafCapacity, 0}(i);
        }
        // Of the runs through i - 1 and i that are too long for a leaf, take the tightest. It lies
        // in their cell unless its keys differ in a higher bit.
        std::uint64_t tightest = ~std::uint64_t{0};
        for (std::size_t step = 0; step < leafCapacity; ++step) {
            const std::uint64_t differing = keys[i + step - leafCapacity] ^ keys[i + step];
            tightest = differing < tightest ? differing : tightest;
        }
        const std::uint64_t here = keys[i - 1] ^ keys[i];
        return (tightest & ~here) <= here;
    }
};

/// Builds the tree from each leaf upwards in one pass (Apetrei 2014). Of a node's two children, the
/// one that arrives second goes on; what it computes does not depend on which that is.
struct GrowTree {
    const Body* bodies;
    KeySequence sequence;
    const std::uint32_t* leafStarts;
    std::uint32_t leaves;
    TreeNode* nodes;
    std::uint32_t* meetings; ///< for each inner node: 0, or 1 + the far leaf of its first arrival
    std::int32_t* root;

    TRIGON_HOST_DEVICE void operator()(std::size_t leaf) const
    {
        auto first = static_cast<std::uint32_t>(leaf);
        auto last = first;
        auto current = static_cast<std::int32_t>(leaves - 1 + first);
        nodes[current] = makeLeaf(leafStarts[leaf], leafStarts[leaf + 1]);
        while (first > 0 || last + 1 < leaves) {
            const bool isLeft = sharedBefore(last + 1) > sharedBefore(first);
            const std::uint32_t parent = isLeft ? last : first - 1;
            (isLeft ? nodes[parent].left : nodes[parent].right) = current;
            const std::uint32_t farLeaf = handOver(meetings[parent], 1 + (isLeft ? first : last));
            if (farLeaf == 0) {
                return;
            }
            (isLeft ? last : first) = farLeaf - 1;
            current = static_cast<std::int32_t>(parent);
            nodes[parent] = join(nodes[parent].left, nodes[parent].right);
        }
        *root = current;
    }

    /// The key bits that a leaf shares with the one before it.
    [[nodiscard]] TRIGON_HOST_DEVICE int sharedBefore(std::uint32_t leaf) const
    {
        return leaf == 0 || leaf == leaves
                   ? -1
                   : sequence.sharedBits(leafStarts[leaf] - 1, leafStarts[leaf]);
    }

    [[nodiscard]] TRIGON_HOST_DEVICE TreeNode makeLeaf(std::uint32_t first, std::uint32_t end) const
    {
        const Point origin = bodies[first].position;
        TreeNode leaf{{},
                      origin,
                      static_cast<std::int32_t>(first),
                      origin,
                      -static_cast<std::int32_t>(end - first)};
        float mass = bodies[first].mass;
        Vec3f moment;
        for (std::uint32_t i = first + 1; i < end; ++i) {
            const Body body = bodies[i];
            mass += body.mass;
            moment = moment + body.mass * separation<float>(origin, body.position);
            leaf.low = lowerCorner(leaf.low, body.position);
            leaf.high = upperCorner(leaf.high, body.position);
        }
        leaf.monopole = monopoleOf(origin, moment, mass);
        return leaf;
    }

    [[nodiscard]] TRIGON_HOST_DEVICE TreeNode join(std::int32_t left, std::int32_t right) const
    {
        const TreeNode a = nodes[left];
        const TreeNode b = nodes[right];
        const Point origin = a.monopole.position;
        const Vec3f moment = b.monopole.mass * separation<float>(origin, b.monopole.position);
        return {monopoleOf(origin, moment, a.monopole.mass + b.monopole.mass),
                lowerCorner(a.low, b.low), left, upperCorner(a.high, b.high), right};
    }

    /// Right for bodies within half a box of each other, as are those of any node that is accepted.
    [[nodiscard]] TRIGON_HOST_DEVICE static Body monopoleOf(Point origin, Vec3f moment, float mass)
    {
        return {moved(origin, (mass > 0 ? 1 / mass : 0) * moment), mass};
    }
};

} // namespace step
} // namespace trigon::nbody
