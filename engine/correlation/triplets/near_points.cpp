#include "correlation/triplets/near_points.hpp"

#include "correlation/counting/group.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/triplets/near_points.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace trigon::correlation::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Reals = hn::CappedTag<double, 8>;

/// A bit for each point of a full leaf that is near.
template <bool Periodic>
HWY_INLINE std::uint32_t nearInLeaf(const TripletRule& rule, Vec3d pivot, const Vec3d* points)
{
    const Reals d;
    const auto step = [&](hn::Vec<Reals> coordinates, int axis) HWY_ATTR {
        const auto direct = hn::Sub(coordinates, hn::Set(d, pivot[axis]));
        const auto around = hn::Sub(hn::Set(d, rule.space.period[axis]), hn::Abs(direct));
        const auto nearest = Periodic ? hn::Min(hn::Abs(direct), around) : direct;
        return hn::Mul(nearest, nearest);
    };
    const auto reach = hn::Set(d, rule.radius * rule.radius);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < leafSize; i += hn::Lanes(d)) {
        hn::Vec<Reals> x;
        hn::Vec<Reals> y;
        hn::Vec<Reals> z;
        hn::LoadInterleaved3(d, &points[i].x, x, y, z);
        const auto squared = hn::Add(hn::Add(step(x, 0), step(y, 1)), step(z, 2));
        bits |= hn::BitsFromMask(d, hn::Le(squared, reach)) << i;
    }
    return bits;
}

template <bool Periodic>
HWY_FLATTEN std::size_t findIn(const TripletRule& given, Vec3d pivot, const TreeView& tree,
                               std::vector<std::int32_t>& indices)
{
    TripletRule rule = given;
    if constexpr (!Periodic) {
        rule.space = {}; // tells the compiler
    }
    const hn::CappedTag<std::int32_t, 16> d;
    std::size_t size = 0;
    const auto addLeaf = [&](std::int64_t leaf) HWY_ATTR {
        indices.resize(std::max(indices.size(), size + 2 * leafSize));
        const auto first = static_cast<int>(tree.first(0, leaf));
        const auto count = static_cast<int>(tree.last(0, leaf) - first);
        const std::uint64_t near = count == leafSize
                                       ? nearInLeaf<Periodic>(rule, pivot, tree.points + first)
                                       : (1U << count) - 1;
        for (std::size_t i = 0; i < leafSize; i += hn::Lanes(d)) {
            const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(near >> i);
            size += hn::CompressStore(hn::Iota(d, first + i), hn::LoadMaskBits(d, bytes.data()), d,
                                      &indices[size]);
        }
    };
    tree.walk([&](const Bounds& node) HWY_ATTR HWY_FLATTEN { return rule.reaches(pivot, node); },
              addLeaf);
    return size;
}

std::size_t findNear(const TripletRule& rule, Vec3d pivot, const TreeView& tree,
                     std::vector<std::int32_t>& indices)
{
    return (rule.space.periodic() ? findIn<true> : findIn<false>)(rule, pivot, tree, indices);
}

} // namespace
} // namespace trigon::correlation::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::correlation {

HWY_EXPORT(findNear);

std::size_t findNearPoints(const TripletRule& rule, Vec3d pivot, const TreeView& tree,
                           std::vector<std::int32_t>& indices)
{
    return HWY_DYNAMIC_DISPATCH(findNear)(rule, pivot, tree, indices);
}

} // namespace trigon::correlation
#endif
