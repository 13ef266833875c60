#pragma once

#include "nbody/gravity/group_walk.hpp"
#include "nbody/gravity/short_range_steps.hpp"
#include "parallel/domain.hpp"

namespace trigon::nbody {

/// The neighbouring ranks, or *peers*, by boxes that hold all their particles.
struct PeerRegions {
    const parallel::Domain* regions;
    std::uint32_t count;
    OpeningRule rule;

    /// A box inside another never fares worse, and every kernel and device agrees.
    [[nodiscard]] TRIGON_HOST_DEVICE Verdict judge(parallel::Domain box, std::uint32_t peer) const
    {
        const Vec3d gap = converted<double>(regions[peer].gapTo(box));
        const Vec3f sides = converted<float>(box.span);
        return rule.judge(larger(sides.x, larger(sides.y, sides.z)),
                          static_cast<float>(exact::dot(gap, gap)));
    }

    [[nodiscard]] TRIGON_HOST_DEVICE bool anyReaches(parallel::Domain box) const
    {
        for (std::uint32_t peer = 0; peer < count; ++peer) {
            if (judge(box, peer) != Verdict::Drop) {
                return true;
            }
        }
        return false;
    }
};

TRIGON_HOST_DEVICE inline parallel::Domain boxOf(const TreeNode& node)
{
    return {node.low, node.high - node.low};
}

TRIGON_HOST_DEVICE inline parallel::Domain boxOfCell(Vec3<int> cell, int side)
{
    const double width = ticksPerBox / side;
    const std::uint32_t span = side == 1 ? parallel::Domain::wholeSpan : wholeTicks(width + 2);
    return {moved(Point{}, width * converted<double>(cell)) - Point{1, 1, 1}, {span, span, span}};
}

/// A cell's flag has the lowest bit for this rank's own active particles. Peers may share theirs.
TRIGON_HOST_DEVICE inline std::uint32_t bitOfPeer(std::uint32_t peer)
{
    return 2U << (peer % 31);
}

/// A cell in which a peer has active particles.
struct PeerCell {
    Vec3<int> cell;
    std::uint32_t peer = 0;
};

/// The part of this rank's tree that each peer's walks would list (Salmon 1991): of each node that
/// they open, the accepted children or the bodies. A *pair* is peer × `nearCount` + an index into
/// `near`, and an *offer* is an index into `opened` × `leafCapacity` + a child or body.
struct EssentialTree {
    TreeNodes tree;
    PeerRegions peers;
    CellFlags wanted;                    ///< without flags, all cells are
    const std::uint32_t* near = nullptr; ///< the nodes within reach of any peer
    std::uint32_t nearCount = 0;
    const std::uint32_t* opened = nullptr; ///< pairs

    [[nodiscard]] TRIGON_HOST_DEVICE bool isOpened(std::uint32_t pair) const
    {
        const auto node = static_cast<std::int32_t>(near[pair % nearCount]);
        const Verdict verdict = peers.judge(boxOf(tree.nodes[node]), pair / nearCount);
        return verdict == Verdict::Open || (verdict == Verdict::Accept && node == *tree.root);
    }

    [[nodiscard]] TRIGON_HOST_DEVICE std::uint32_t peerOf(std::size_t offer) const
    {
        return opened[offer / leafCapacity] / nearCount;
    }

    /// Null if the peer needs nothing here.
    [[nodiscard]] TRIGON_HOST_DEVICE const Body* sourceOf(std::size_t offer) const
    {
        const TreeNode& node = tree.nodes[near[opened[offer / leafCapacity] % nearCount]];
        const auto place = static_cast<int>(offer % leafCapacity);
        if (place >= (node.isLeaf() ? node.bodyCount() : 2)) {
            return nullptr;
        }
        const std::uint32_t peer = peerOf(offer);
        if (!node.isLeaf()) {
            const TreeNode& child = tree.nodes[place == 0 ? node.left : node.right];
            return peers.judge(boxOf(child), peer) == Verdict::Accept ? &child.monopole : nullptr;
        }
        const Body& body = tree.bodies[node.firstBody() + place];
        const bool isWanted =
            wanted.flags == nullptr || (wanted.at(body.position) & bitOfPeer(peer)) != 0;
        return isWanted && peers.judge({body.position, {}}, peer) != Verdict::Drop ? &body
                                                                                   : nullptr;
    }
};

namespace step {

/// Raises `farthest` to the most ticks by which a body has left the domain along an axis.
struct MeasureStray {
    const Body* bodies;
    parallel::Domain domain;
    std::uint32_t* farthest;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        if (const Point position = bodies[i].position; !domain.holds(position)) {
            const std::uint32_t gap = domain.widestGapTo({position, {}});
            changeAtomically(*farthest, [gap](std::uint32_t old) { return old > gap ? old : gap; });
        }
    }
};

struct IsFlaggedNearPeer {
    CellFlags cells;
    PeerRegions peers;

    TRIGON_HOST_DEVICE bool operator()(std::size_t i) const
    {
        return cells.flags[i] != 0 &&
               peers.anyReaches(boxOfCell(cells.cellAt(static_cast<std::uint32_t>(i)), cells.side));
    }
};

struct FlagForPeer {
    const PeerCell* cells;
    CellFlags to;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        const std::uint32_t bit = bitOfPeer(cells[i].peer);
        to.forAround(cells[i].cell, [bit](std::uint32_t& flag) {
            changeAtomically(flag, [bit](std::uint32_t old) { return old | bit; });
        });
    }
};

struct IsNearPeer {
    EssentialTree essential;

    TRIGON_HOST_DEVICE bool operator()(std::size_t node) const
    {
        return essential.peers.anyReaches(boxOf(essential.tree.nodes[node]));
    }
};

struct IsOpened {
    EssentialTree essential;

    TRIGON_HOST_DEVICE bool operator()(std::size_t pair) const
    {
        return essential.isOpened(static_cast<std::uint32_t>(pair));
    }
};

struct IsTaken {
    EssentialTree essential;

    TRIGON_HOST_DEVICE bool operator()(std::size_t offer) const
    {
        return essential.sourceOf(offer) != nullptr;
    }
};

struct PackOffer {
    EssentialTree essential;
    const std::uint32_t* offers;
    Body* sources;
    std::uint32_t* peers;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        sources[i] = *essential.sourceOf(offers[i]);
        peers[i] = essential.peerOf(offers[i]);
    }
};

} // namespace step
} // namespace trigon::nbody
