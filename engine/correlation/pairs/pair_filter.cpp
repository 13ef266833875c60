#include "correlation/pairs/pair_filter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/pairs/pair_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace trigon::correlation::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Reals = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Reals>;

/// A bit for each pivot that is within reach of `partners`.
std::uint32_t pivotsInReach(const PairRule& rule, const LeafPoints& pivots, const Bounds& partners)
{
    const Reals d;
    const auto gap = [&](const double* coordinates, int axis) HWY_ATTR {
        const Vector at = hn::Load(d, coordinates);
        return hn::Sub(
            at, hn::Clamp(at, hn::Set(d, partners.low[axis]), hn::Set(d, partners.high[axis])));
    };
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < leafSize; i += hn::Lanes(d)) {
        const Vector x = gap(&pivots.x[i], 0);
        const Vector y = gap(&pivots.y[i], 1);
        const Vector z = rule.cylinder() ? hn::Zero(d) : gap(&pivots.z[i], 2);
        const Vector squared = hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z)));
        bits |= hn::BitsFromMask(d, hn::Le(squared, hn::Set(d, rule.radius * rule.radius))) << i;
    }
    return bits;
}

/// `Plain` leaves out what most meetings of leaves do not need: a shift, a cylinder, one leaf.
template <bool Plain>
void filter(const PairRule& rule, const LeafPoints& pivots, const LeafPoints& partners, Vec3d shift,
            bool sameLeaf, NearPairs& near)
{
    const Reals d;
    const hn::RebindToUnsigned<Reals> places;
    const Vector reach = hn::Set(d, rule.radius * rule.radius);
    const bool placesWanted = near.placesWanted;
    std::size_t size = 0;
    for (std::uint32_t left = pivotsInReach(rule, pivots, partners.bounds.shifted(shift));
         left != 0; left &= left - 1) {
        const int pivot = std::countr_zero(left);
        const Vec3d from{pivots.x[pivot], pivots.y[pivot], pivots.z[pivot]};
        const auto step = [&](const double* coordinates, int axis) HWY_ATTR {
            const Vector direct = hn::Sub(hn::Load(d, coordinates), hn::Set(d, from[axis]));
            return Plain ? direct : hn::Add(direct, hn::Set(d, shift[axis]));
        };
        auto place = hn::Iota(places, pivot * leafSize);
        for (std::size_t i = 0; i < leafSize; i += hn::Lanes(d)) {
            const Vector x = step(&partners.x[i], 0);
            const Vector y = step(&partners.y[i], 1);
            const Vector z = step(&partners.z[i], 2);
            const Vector across = hn::Add(hn::Mul(x, x), hn::Mul(y, y));
            const Vector squared = hn::Add(across, hn::Mul(z, z));
            auto wanted = hn::Le(squared, reach);
            if (!Plain && rule.cylinder()) {
                wanted =
                    hn::And(hn::Le(across, reach), hn::Le(hn::Abs(z), hn::Set(d, rule.halfHeight)));
            }
            if (!Plain && sameLeaf) {
                wanted = hn::And(wanted, hn::Gt(hn::Iota(d, i), hn::Set(d, pivot)));
            }
            if (placesWanted) {
                hn::CompressStore(place, hn::RebindMask(places, wanted), places,
                                  &near.places[size]);
            }
            size += hn::CompressStore(squared, wanted, d, &near.squares[size]);
            place = hn::Add(place, hn::Set(places, hn::Lanes(d)));
        }
    }
    near.size = size;
}

void filterPairs(const PairRule& rule, const LeafPoints& pivots, const LeafPoints& partners,
                 Vec3d shift, bool sameLeaf, NearPairs& near)
{
    const bool plain = shift == Vec3d{} && !sameLeaf && !rule.cylinder();
    (plain ? filter<true> : filter<false>)(rule, pivots, partners, shift, sameLeaf, near);
}

} // namespace
} // namespace trigon::correlation::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::correlation {

LeafPoints::LeafPoints(const TreeView& tree, std::int64_t leaf) : bounds(tree.boundsOf(0, leaf))
{
    const std::int64_t first = tree.first(0, leaf);
    for (int i = 0; i < leafSize; ++i) {
        const Vec3d point = first + i < tree.size ? tree.points[first + i] : Vec3d{NAN, NAN, NAN};
        x[i] = point.x;
        y[i] = point.y;
        z[i] = point.z;
    }
}

HWY_EXPORT(filterPairs);

void findNearPairs(const PairRule& rule, const LeafPoints& pivots, const LeafPoints& partners,
                   Vec3d shift, bool sameLeaf, NearPairs& near)
{
    HWY_DYNAMIC_DISPATCH(filterPairs)(rule, pivots, partners, shift, sameLeaf, near);
}

} // namespace trigon::correlation
#endif
