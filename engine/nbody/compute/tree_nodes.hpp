#pragma once

#include "nbody/compute/body.hpp"

#include <cstdint>

namespace trigon::nbody {

constexpr int leafCapacity = 8;
/// A key has up to 63 bits, and an index of 31 tells equal keys apart.
constexpr int deepestTree = 96;

/// Bodies that are consecutive along the Morton curve, and the tight box round them. The box never
/// crosses the periodic boundary.
struct alignas(16) TreeNode {
    Body monopole;
    Point low;
    std::int32_t left = 0; ///< a child; in a leaf, its first body
    Point high;
    std::int32_t right = 0; ///< a child; in a leaf, minus the number of its bodies

    [[nodiscard]] TRIGON_HOST_DEVICE bool isLeaf() const { return right < 0; }
    [[nodiscard]] TRIGON_HOST_DEVICE int firstBody() const { return left; }
    [[nodiscard]] TRIGON_HOST_DEVICE int bodyCount() const { return -right; }
};

/// With L leaves, node i < L - 1 has the boundary between leaves i and i + 1 between its children,
/// and leaf i is node L - 1 + i.
struct TreeNodes {
    const Body* bodies; ///< with room for `leafCapacity` more
    const TreeNode* nodes;
    const std::int32_t* root;
};

TRIGON_HOST_DEVICE inline Point lowerCorner(Point a, Point b)
{
    return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

TRIGON_HOST_DEVICE inline Point upperCorner(Point a, Point b)
{
    return {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

TRIGON_HOST_DEVICE inline float larger(float a, float b)
{
    return a > b ? a : b;
}

/// A box by its centre and half sides, in ticks.
struct Region {
    Point centre;
    Vec3f half;

    TRIGON_HOST_DEVICE Region(Point low, Point high)
    {
        const Point side = high - low;
        const Point halved{side.x / 2, side.y / 2, side.z / 2};
        centre = low + halved;
        half = converted<float>(side - halved);
    }

    /// The squared distance to a box of half sides `otherHalf` that lies `offset` from the centre.
    [[nodiscard]] TRIGON_HOST_DEVICE float gapSquared(Vec3f offset, Vec3f otherHalf = {}) const
    {
        const Vec3f both = half + otherHalf;
        const Vec3f gap{larger(::fabsf(offset.x) - both.x, 0),
                        larger(::fabsf(offset.y) - both.y, 0),
                        larger(::fabsf(offset.z) - both.z, 0)};
        return dot(gap, gap);
    }
};

} // namespace trigon::nbody
