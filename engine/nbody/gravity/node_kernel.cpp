// The opening rule of group_walk.hpp, restated for Highway.
#include "nbody/gravity/node_kernel.hpp"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nbody/gravity/node_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trigon::nbody::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t mostLanes = 16;
using Tag = hn::CappedTag<std::int32_t, mostLanes>;
using FloatTag = hn::Rebind<float, Tag>;
using Integers = hn::Vec<Tag>;
using Floats = hn::Vec<FloatTag>;

/// One corner of each node, and the link that is stored behind it.
struct Corners {
    Integers x;
    Integers y;
    Integers z;
    Integers link;

    HWY_INLINE Corners(const TreeNode* nodes, const std::int32_t* indices, std::size_t offset)
    {
        alignas(64) std::int32_t words[4 * mostLanes];
        for (std::size_t lane = 0; lane < hn::Lanes(Tag()); ++lane) {
            std::memcpy(&words[4 * lane],
                        reinterpret_cast<const std::byte*>(&nodes[indices[lane]]) + offset, 16);
        }
        hn::LoadInterleaved4(Tag(), words, x, y, z, link);
    }
};

/// The nodes' squared gaps to a group and their longest sides, built up axis by axis.
struct Measures {
    Floats gapSquared;
    Floats size;

    HWY_INLINE void add(Integers low, Integers high, std::uint32_t centre, float groupHalf)
    {
        const FloatTag floats;
        const Integers half = hn::BitCast(
            Tag(), hn::ShiftRight<1>(hn::BitCast(hn::RebindToUnsigned<Tag>(), hn::Sub(high, low))));
        const Integers offset =
            hn::Sub(hn::Add(low, half), hn::Set(Tag(), static_cast<std::int32_t>(centre)));
        const Floats nodeHalf = hn::ConvertTo(floats, half);
        const Floats gap = hn::ZeroIfNegative(hn::Sub(
            hn::Sub(hn::Abs(hn::ConvertTo(floats, offset)), hn::Set(floats, groupHalf)), nodeHalf));
        gapSquared = hn::MulAdd(gap, gap, gapSquared);
        size = hn::Max(size, hn::Add(nodeHalf, nodeHalf));
    }
};

HWY_INLINE void append(NodeList& list, Integers indices, hn::Mask<Tag> chosen)
{
    list.size += hn::CompressStore(indices, chosen, Tag(), list.room(2 * mostLanes));
}

void traverseTree(const TreeNodes& tree, const OpeningRule& rule, const Region& group,
                  Traversal& found)
{
    const Tag tag;
    const FloatTag floats;
    found.visited.size = found.accepted.size = found.openedLeaves.size = 0;
    append(found.visited, hn::Set(tag, *tree.root), hn::FirstN(tag, 1));
    for (std::size_t next = 0; next < found.visited.size;) {
        // Spare lanes get node 0.
        hn::StoreU(hn::Zero(tag), tag, found.visited.room(mostLanes));
        const std::int32_t* const first = &found.visited.indices()[next];
        const std::size_t count = std::min(hn::Lanes(tag), found.visited.size - next);
        next += count;
        const Integers indices = hn::LoadU(tag, first);
        const Corners low(tree.nodes, first, offsetof(TreeNode, low));
        const Corners high(tree.nodes, first, offsetof(TreeNode, high));

        Measures node{hn::Zero(floats), hn::Zero(floats)};
        node.add(low.x, high.x, group.centre.x, group.half.x);
        node.add(low.y, high.y, group.centre.y, group.half.y);
        node.add(low.z, high.z, group.centre.z, group.half.z);
        const auto reached = hn::And(
            hn::FirstN(tag, count),
            hn::RebindMask(tag, hn::Lt(node.gapSquared, hn::Set(floats, rule.reachSquared))));
        const auto acceptable = hn::RebindMask(
            tag, hn::And(hn::Lt(node.size, hn::Set(floats, rule.largestAccepted)),
                         hn::Lt(hn::Mul(node.size, node.size),
                                hn::Mul(node.gapSquared, hn::Set(floats, rule.angleSquared)))));
        const auto opened = hn::AndNot(acceptable, reached);
        const auto isLeaf = hn::IsNegative(high.link);
        append(found.visited, low.link, hn::AndNot(isLeaf, opened));
        append(found.visited, high.link, hn::AndNot(isLeaf, opened));
        append(found.accepted, indices, hn::And(acceptable, reached));
        append(found.openedLeaves, indices, hn::And(isLeaf, opened));
    }
}

} // namespace
} // namespace trigon::nbody::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::nbody {

HWY_EXPORT(traverseTree);

void traverse(const TreeNodes& tree, const OpeningRule& rule, const Region& group, Traversal& found)
{
    HWY_DYNAMIC_DISPATCH(traverseTree)(tree, rule, group, found);
}

} // namespace trigon::nbody
#endif
