#include "correlation/triplets/triplet_cells.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/triplets/triplet_cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trigon::correlation::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, NeighbourList::padding>;
using Integers = hn::RebindToSigned<Floats>;
using FloatVector = hn::Vec<Floats>;
using IntegerVector = hn::Vec<Integers>;
using Mask = hn::Mask<Integers>;

/// `SlotTable::verdict` for a vector. It adds to the lanes in `doubt`, and takes those outside the
/// `bins` out of `inside`.
HWY_INLINE IntegerVector slotsOf(const SlotLookup& lookup, const std::uint32_t* words, int bins,
                                 FloatVector coordinate, Mask& doubt, Mask& inside)
{
    const Floats f;
    const Integers d;
    const FloatVector scaled =
        hn::MulAdd(coordinate, hn::Set(f, lookup.scale), hn::Set(f, lookup.offset));
    const FloatVector positive = hn::IfThenElseZero(hn::Gt(scaled, hn::Zero(f)), scaled);
    const IntegerVector bits =
        hn::BitCast(d, hn::Add(hn::Min(positive, hn::Set(f, 1)), hn::Set(f, 1)));
    const IntegerVector cell =
        hn::ShiftRightSame(hn::Sub(bits, hn::Set(d, SlotLookup::bitsOfOne)), lookup.cellShift);
    const IntegerVector verdict =
        hn::Add(bits, hn::GatherIndex(d, reinterpret_cast<const std::int32_t*>(words), cell));
    const IntegerVector clear =
        hn::And(verdict, hn::Set(d, static_cast<std::int32_t>(lookup.clearBits)));
    doubt = hn::Or(doubt, hn::Lt(clear, hn::Set(d, 1)));
    const IntegerVector slot = hn::ShiftRight<SlotLookup::slotShift>(verdict);
    inside =
        hn::And(inside, hn::And(hn::Gt(slot, hn::Zero(d)), hn::Lt(slot, hn::Set(d, bins + 1))));
    return slot;
}

/// The table's "shape" coordinate; `ratio` is near/far.
template <Scheme Kind>
HWY_INLINE FloatVector shapeOf(FloatVector product, FloatVector outer, FloatVector inner,
                               FloatVector ratio, Mask& doubt, Mask& inside)
{
    const Floats f;
    const Integers d;
    const FloatVector two = hn::Set(f, 2);
    const FloatVector lead =
        hn::NegMulAdd(two, product, ratio); // positive if the third side is longest
    if constexpr (Kind == Scheme::Sqt) {
        return hn::Neg(product);
    } else if constexpr (Kind == Scheme::Ruv) {
        const FloatVector one = hn::Set(f, 1);
        return hn::Div(lead, hn::Add(one, hn::Sqrt(hn::MulAdd(ratio, lead, one))));
    } else if constexpr (Kind == Scheme::Sides) {
        doubt =
            hn::Or(doubt, hn::RebindMask(d, hn::Lt(hn::Abs(lead), hn::Set(f, longestSideDoubt))));
        inside = hn::And(inside, hn::RebindMask(d, hn::Gt(lead, hn::Zero(f))));
        return hn::MulAdd(outer, hn::NegMulAdd(hn::Mul(two, inner), product, outer),
                          hn::Mul(inner, inner));
    } else {
        return hn::NegMulAdd(two, product, hn::Add(outer, inner));
    }
}

/// The slot that the ratios of a whole run surely share, or -1.
template <Scheme Kind>
int commonRatioSlot(const SlotTable& table, float outer, float nearestInner, float farthestInner)
{
    const auto verdict = [&](float inner) {
        return table.verdict(Kind == Scheme::Ruv ? inner / outer : -outer / inner);
    };
    const std::uint32_t low = verdict(nearestInner);
    const std::uint32_t high = verdict(farthestInner);
    const bool same = SlotLookup::slotOf(low) == SlotLookup::slotOf(high);
    return same && !table.lookup().inDoubt(low) && !table.lookup().inDoubt(high)
               ? SlotLookup::slotOf(low)
               : -1;
}

template <Scheme Kind>
void guessRun(const CellGuesser& self, const Neighbour& outer, const NeighbourList& inner,
              int first, int last, CellRun& run)
{
    constexpr int shortestCheckedRun = 32;
    const Floats f;
    const Integers d;
    const TripletRule rule = self.rule;
    const SlotLookup ratioLookup = self.ratio->lookup();
    const SlotLookup shapeLookup = self.shape->lookup();
    const int ratioBins = Kind == Scheme::Sides ? 1 : rule.second.bins;
    const bool tiny =
        Kind != Scheme::Unsorted && std::min(outer.size, inner.sizes[first]) < rule.tiny;
    const int common = Kind != Scheme::Unsorted && last - first >= shortestCheckedRun
                           ? commonRatioSlot<Kind>(*self.ratio, outer.size, inner.sizes[first],
                                                   inner.sizes[last - 1])
                           : -1;
    const bool ratioKnown = Kind == Scheme::Unsorted || (common >= 1 && common <= ratioBins);

    const FloatVector outerSize = hn::Set(f, outer.size);
    std::size_t sure = 0;
    std::size_t doubtful = 0;
    for (int at = first; at < last; at += static_cast<int>(hn::Lanes(d))) {
        const FloatVector product =
            hn::MulAdd(hn::Set(f, outer.vector.x), hn::LoadU(f, &inner.x[at]),
                       hn::MulAdd(hn::Set(f, outer.vector.y), hn::LoadU(f, &inner.y[at]),
                                  hn::Mul(hn::Set(f, outer.vector.z), hn::LoadU(f, &inner.z[at]))));
        const FloatVector size = hn::LoadU(f, &inner.sizes[at]);
        const FloatVector ratio =
            Kind == Scheme::Ruv ? hn::Div(size, outerSize) : hn::Div(outerSize, size);

        const Mask present = hn::FirstN(d, last - at);
        Mask inside = present;
        Mask doubt = hn::SetMask(d, tiny);
        const IntegerVector second =
            ratioKnown ? hn::Set(d, common)
                       : slotsOf(ratioLookup, self.ratio->words().data(), ratioBins,
                                 Kind == Scheme::Ruv ? ratio : hn::Neg(ratio), doubt, inside);
        const FloatVector shape = shapeOf<Kind>(product, outerSize, size, ratio, doubt, inside);
        const IntegerVector third =
            slotsOf(shapeLookup, self.shape->words().data(), rule.third.bins, shape, doubt, inside);
        const IntegerVector row = Kind == Scheme::Sqt || Kind == Scheme::Ruv
                                      ? hn::Mul(second, hn::Set(d, rule.third.slotCount()))
                                      : hn::LoadU(d, &inner.innerCells[at]);

        const IntegerVector places = hn::Iota(d, at);
        inside = hn::AndNot(doubt, inside);
        hn::CompressStore(places, inside, d, &run.places[sure]);
        sure += hn::CompressStore(hn::Add(row, third), inside, d, &run.cells[sure]);
        if (doubt = hn::And(doubt, present); !hn::AllFalse(d, doubt)) {
            doubtful += hn::CompressStore(places, doubt, d, &run.doubtfulPlaces[doubtful]);
        }
    }
    run.sure = static_cast<int>(sure);
    run.doubtful = static_cast<int>(doubtful);
}

void chooseGuess(CellGuesser& guesser)
{
    constexpr std::array byScheme{guessRun<Scheme::Sqt>, guessRun<Scheme::Ruv>,
                                  guessRun<Scheme::Sides>, guessRun<Scheme::Unsorted>};
    guesser.guess = byScheme.at(static_cast<std::size_t>(guesser.rule.scheme));
}

} // namespace
} // namespace trigon::correlation::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::correlation {

HWY_EXPORT(chooseGuess);

CellGuesser::CellGuesser(const TripletBinning& binning)
    : rule(binning.rule()), ratio(&binning.ratioTable()), shape(&binning.shapeTable())
{
    HWY_DYNAMIC_DISPATCH(chooseGuess)(*this);
}

} // namespace trigon::correlation
#endif
