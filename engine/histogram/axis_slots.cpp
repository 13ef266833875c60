#include "histogram/axis_slots.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "histogram/axis_slots.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <cmath>
#include <limits>

HWY_BEFORE_NAMESPACE();
namespace trigon::histogram::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void findEvenSlots(const EvenSlots& rule, std::span<const double> values, std::int32_t* found)
{
    const hn::ScalableTag<double> reals;
    const hn::RebindToUnsigned<decltype(reals)> longs;
    const hn::Repartition<std::uint32_t, decltype(reals)> words;
    const std::size_t lanes = hn::Lanes(reals);
    const auto scale = hn::Set(reals, rule.scale);
    const auto offset = hn::Set(reals, rule.offset);
    // Clamped places lie in the middle of the outer slots, where they are not in doubt.
    const auto lowest = hn::Set(reals, EvenSlots::origin + 0.5);
    const auto highest = hn::Set(reals, EvenSlots::origin + rule.view.bins + 1.5);
    const auto clearBits = hn::Set(longs, rule.clearBits);
    const auto slotBits = hn::Set(words, static_cast<std::uint32_t>(EvenSlots::origin) - 1);

    const auto placesOf = [&](auto value) HWY_ATTR {
        return hn::BitCast(longs,
                           hn::Clamp(hn::Add(hn::Mul(value, scale), offset), lowest, highest));
    };
    const auto inDoubt = [&](auto places) HWY_ATTR {
        return hn::Eq(hn::And(places, clearBits), hn::Zero(longs));
    };
    const auto findEach = [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            found[i] = rule.slotOf(values[i]);
        }
    };
    std::size_t i = 0;
    for (; i + 2 * lanes <= values.size(); i += 2 * lanes) {
        const auto first = hn::LoadU(reals, &values[i]);
        const auto second = hn::LoadU(reals, &values[i + lanes]);
        const auto low = placesOf(first);
        const auto high = placesOf(second);
        const auto nan = hn::RebindMask(longs, hn::IsEitherNaN(first, second));
        if (HWY_UNLIKELY(!hn::AllFalse(longs, hn::Or(nan, hn::Or(inDoubt(low), inDoubt(high)))))) {
            findEach(i, i + 2 * lanes);
            continue;
        }
        const auto both =
            hn::OrderedTruncate2To(words, hn::ShiftRight<EvenSlots::fractionBits>(low),
                                   hn::ShiftRight<EvenSlots::fractionBits>(high));
        hn::StoreU(hn::And(both, slotBits), words, reinterpret_cast<std::uint32_t*>(found + i));
    }
    findEach(i, values.size());
}

} // namespace
} // namespace trigon::histogram::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::histogram {

HWY_EXPORT(findEvenSlots);

AxisSlots::AxisSlots(const Axis& axis)
    : view_{axis.edges().data(), axis.size()}, even_(EvenSlots::of(view_))
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    constexpr int mostTabulatedBins = 4096; // beyond, most cells of a table hold several edges
    if (!even_ && axis.size() <= mostTabulatedBins &&
        std::isnormal(1 / (axis.max() - axis.min()))) {
        finder_.emplace(KernelAxis(axis, -infinity, infinity));
    }
}

void AxisSlots::find(std::span<const double> values, std::int32_t* found) const
{
    if (even_) {
        HWY_DYNAMIC_DISPATCH(findEvenSlots)(*even_, values, found);
        return;
    }
    std::ranges::transform(values, found, [this](double value) {
        if (std::isnan(value)) {
            return view_.slotCount();
        }
        return finder_ ? finder_->slotOf(value) : view_.slotOf(value);
    });
}

} // namespace trigon::histogram
#endif
