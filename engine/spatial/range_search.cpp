#include "spatial/range_search.hpp"

#include "spatial/kd_tree.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/range_search.cpp"
#include <hwy/contrib/sort/vqsort.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace trigon::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Reals = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Reals>;
using Mask = hn::Mask<Reals>;
using Layout = RangeSearch::Layout;

/// The tests of regions.hpp, a vector at a time. `low(axis)` and `high(axis)` load the bounds, and
/// a point is its own bounds. With `Whole` it is `covers`, and else `touches`.
template <int Axes, bool Periodic, bool Whole, typename Low, typename High>
HWY_INLINE Mask test(const BoxRegion& box, Low low, High high)
{
    const Reals d;
    const auto along = [&](int axis) HWY_ATTR {
        const auto passes = [&](Vector first, Vector second) HWY_ATTR {
            return hn::And(hn::Ge(first, hn::Set(d, box.limits.low[axis])),
                           hn::Le(second, hn::Set(d, box.limits.high[axis])));
        };
        const Vector first = Whole ? low(axis) : high(axis);
        const Vector second = Whole ? high(axis) : low(axis);
        if constexpr (Periodic) {
            const Vector period = hn::Set(d, box.space.period[axis]);
            return hn::Or(passes(first, second),
                          hn::Or(passes(hn::Sub(first, period), hn::Sub(second, period)),
                                 passes(hn::Add(first, period), hn::Add(second, period))));
        }
        return passes(first, second);
    };
    const Mask plane = hn::And(along(0), along(1));
    return Axes == 2 ? plane : hn::And(plane, along(2));
}

template <int Axes, bool Periodic, bool Whole, typename Low, typename High>
HWY_INLINE Mask test(const BallRegion& ball, Low low, High high)
{
    const Reals d;
    const auto squared = [&](int axis) HWY_ATTR {
        const Vector centre = hn::Set(d, ball.centre[axis]);
        Vector gap = hn::Abs(hn::Sub(low(axis), centre));
        Vector span = gap;
        if constexpr (!std::is_same_v<Low, High>) {
            span = hn::Max(gap, hn::Abs(hn::Sub(high(axis), centre)));
            gap = hn::Abs(hn::Sub(hn::Clamp(centre, low(axis), high(axis)), centre));
        }
        Vector way = Whole ? span : gap;
        if constexpr (Periodic) {
            way = hn::Min(way, hn::Sub(hn::Set(d, ball.space.period[axis]), Whole ? gap : span));
        }
        return hn::Mul(way, way);
    };
    const Vector plane = hn::Add(squared(0), squared(1));
    return hn::Le(Axes == 2 ? plane : hn::Add(plane, squared(2)), hn::Set(d, ball.squaredRadius));
}

/// One region's way down the tree.
template <typename Region, int Axes, bool Periodic>
struct Descent {
    const Layout& tree;
    Region region;
    std::int64_t* rows = nullptr; ///< where the next one goes, if they are listed
    RangeSearch::Found found;

    /// A bit for each of a group's members that exists; member m starts at point m << `shift`.
    [[nodiscard]] std::uint32_t present(std::int64_t firstMember, int shift) const
    {
        const std::int64_t members = ((std::ssize(tree.rows) - 1) >> shift) + 1 - firstMember;
        return members < 32 ? (1U << members) - 1 : ~0U;
    }

    HWY_INLINE void scan(std::int64_t leaf)
    {
        const Reals d;
        const auto& points = tree.leaves[leaf].along;
        std::uint32_t held = 0;
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < points[0].size(); i += hn::Lanes(d)) {
            const auto at = [&](int axis) HWY_ATTR { return hn::Load(d, &points[axis][i]); };
            held |= hn::BitsFromMask(d, test<Axes, Periodic, false>(region, at, at)) << i;
        }
        const std::int64_t first = leaf << Layout::leafShift;
        held &= present(first, 0);
        for (std::uint32_t left = rows != nullptr ? held : 0; left != 0; left &= left - 1) {
            *rows++ = tree.rows[first + std::countr_zero(left)];
        }
        found.points += std::popcount(held);
    }

    void takeWhole(std::int64_t node, int shift)
    {
        const std::int64_t first = node << shift;
        const std::int64_t size = std::min(std::ssize(tree.rows), (node + 1) << shift) - first;
        if (rows != nullptr) {
            rows = std::copy_n(&tree.rows[first], size, rows);
        }
        found.points += size;
    }

    void enter(int level, std::int64_t parent)
    {
        const Reals d;
        const Layout::Siblings& bounds = tree.levels[level][parent];
        std::uint32_t touched = 0;
        std::uint32_t covered = 0;
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < bounds.low.along[0].size(); i += hn::Lanes(d)) {
            const auto low = [&](int axis)
                                 HWY_ATTR { return hn::Load(d, &bounds.low.along[axis][i]); };
            const auto high = [&](int axis)
                                  HWY_ATTR { return hn::Load(d, &bounds.high.along[axis][i]); };
            touched |= hn::BitsFromMask(d, test<Axes, Periodic, false>(region, low, high)) << i;
            covered |= hn::BitsFromMask(d, test<Axes, Periodic, true>(region, low, high)) << i;
        }
        const int shift = Layout::leafShift + level * Layout::fanShift;
        const std::int64_t first = parent << Layout::fanShift;
        touched &= present(first, shift);
        found.nodesVisited += std::popcount(touched);
        for (std::uint32_t left = touched & covered; left != 0; left &= left - 1) {
            takeWhole(first + std::countr_zero(left), shift);
        }
        for (std::uint32_t left = touched & ~covered; left != 0; left &= left - 1) {
            const std::int64_t node = first + std::countr_zero(left);
            level == 0 ? scan(node) : enter(level - 1, node);
        }
    }
};

template <int Axes, bool Periodic, typename Region>
RangeSearch::Found descend(const Layout& tree, const Region& region, std::span<std::int64_t> rows)
{
    Descent<Region, Axes, Periodic> descent{tree, region, rows.empty() ? nullptr : rows.data()};
    descent.enter(static_cast<int>(tree.levels.size()) - 1, 0);
    return descent.found;
}

/// `flat` says that z cannot matter.
template <typename Region>
RangeSearch::Found search(const Layout& tree, const Region& region, bool flat,
                          std::span<std::int64_t> rows)
{
    if (region.space.periodic()) {
        return flat ? descend<2, true>(tree, region, rows) : descend<3, true>(tree, region, rows);
    }
    return flat ? descend<2, false>(tree, region, rows) : descend<3, false>(tree, region, rows);
}

RangeSearch::Found searchBox(const Layout& tree, const BoxRegion& box, std::span<std::int64_t> rows)
{
    const bool flat =
        box.limits.low.z <= tree.bounds.low.z && tree.bounds.high.z <= box.limits.high.z;
    return search(tree, box, flat, rows);
}

RangeSearch::Found searchBall(const Layout& tree, const BallRegion& ball,
                              std::span<std::int64_t> rows)
{
    const bool flat = ball.centre.z == tree.bounds.low.z && ball.centre.z == tree.bounds.high.z;
    return search(tree, ball, flat, rows);
}

} // namespace
} // namespace trigon::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon {
namespace {

HWY_EXPORT(searchBox);
HWY_EXPORT(searchBall);

template <int Shift>
void store(RangeSearch::Layout::Vectors<Shift>& vectors, std::int64_t index, Vec3d value)
{
    for (int axis = 0; axis < 3; ++axis) {
        vectors.along[axis][index % (1 << Shift)] = value[axis];
    }
}

template <typename Search, typename Region>
RangeSearch::Found findSorted(Search search, const RangeSearch::Layout& tree, const Region& region,
                              std::span<std::int64_t> rows)
{
    if (tree.rows.empty()) {
        return {};
    }
    const RangeSearch::Found found = search(tree, region, rows);
    if (rows.size() > 1) {
        hwy::VQSort(rows.data(), rows.size(), hwy::SortAscending());
    }
    return found;
}

} // namespace

RangeSearch::RangeSearch(std::span<const Vec3d> points, const Sink& sink)
{
    if (points.empty()) {
        return;
    }
    const KdTree built(points, 1 << Layout::leafShift, sink);
    const TreeView tree = built.view();
    layout_.rows.assign(built.rows().begin(), built.rows().end());
    layout_.bounds = tree.boundsOf(tree.rootHeight, 0);
    layout_.leaves.resize(tree.nodes(0));
#pragma omp parallel for
    for (std::int64_t i = 0; i < tree.size; ++i) {
        store(layout_.leaves[i >> Layout::leafShift], i, tree.points[i]);
    }
    for (int height = 0; height == 0 || height < tree.rootHeight; height += Layout::fanShift) {
        auto& level = layout_.levels.emplace_back(tree.nodes(height + Layout::fanShift));
        for (std::int64_t node = 0; node < tree.nodes(height); ++node) {
            store(level[node >> Layout::fanShift].low, node, tree.boundsOf(height, node).low);
            store(level[node >> Layout::fanShift].high, node, tree.boundsOf(height, node).high);
        }
    }
}

RangeSearch::Found RangeSearch::find(const BoxRegion& region, std::span<std::int64_t> rows) const
{
    return findSorted(HWY_DYNAMIC_POINTER(searchBox), layout_, region, rows);
}

RangeSearch::Found RangeSearch::find(const BallRegion& region, std::span<std::int64_t> rows) const
{
    return findSorted(HWY_DYNAMIC_POINTER(searchBall), layout_, region, rows);
}

std::size_t RangeSearch::bytes() const
{
    constexpr std::size_t bytesForEachPoint = 34;
    return bytesForEachPoint * layout_.rows.size();
}

} // namespace trigon
#endif
