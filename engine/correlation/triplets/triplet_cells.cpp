#include "correlation/triplets/triplet_cells.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/triplets/triplet_cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <numeric>

HWY_BEFORE_NAMESPACE();
namespace trigon::correlation::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, NeighbourList::padding>;
using Words = hn::RebindToUnsigned<Floats>;
using Vector = hn::Vec<Floats>;

HWY_INLINE Vector scaledFor(const SlotLookup& lookup, Vector coordinate)
{
    const Floats f;
    return hn::MulAdd(coordinate, hn::Set(f, lookup.scale), hn::Set(f, lookup.offset));
}

/// The table's "shape" coordinate. `ratio` is near/far, and `lead` is that less twice the cosine.
template <Scheme Kind>
HWY_INLINE Vector shapeOf(Vector product, Vector outer, Vector inner, Vector ratio, Vector lead)
{
    const Floats f;
    const Vector one = hn::Set(f, 1);
    if constexpr (Kind == Scheme::Sqt) {
        return hn::Neg(product);
    } else if constexpr (Kind == Scheme::Ruv) {
        return hn::Div(lead, hn::Add(one, hn::Sqrt(hn::MulAdd(ratio, lead, one))));
    } else if constexpr (Kind == Scheme::Sides) {
        return hn::Mul(hn::MulAdd(ratio, lead, one), hn::Mul(inner, inner));
    } else {
        return hn::NegMulAdd(hn::Set(f, 2), product, hn::Add(outer, inner));
    }
}

/// The slot that the ratios of a whole run surely share, or -1.
template <Scheme Kind>
int commonRatioSlot(const SlotTable& table, float outer, std::span<const float> inners)
{
    constexpr std::size_t shortestWorthAsking = 32;
    if (inners.size() < shortestWorthAsking) {
        return -1;
    }
    const auto verdict = [&](float inner) {
        return table.verdict(Kind == Scheme::Ruv ? inner / outer : -outer / inner);
    };
    const std::uint32_t low = verdict(inners.front());
    const std::uint32_t high = verdict(inners.back());
    const bool same = SlotLookup::slotOf(low) == SlotLookup::slotOf(high);
    return same && !table.lookup().inDoubt(low) && !table.lookup().inDoubt(high)
               ? SlotLookup::slotOf(low)
               : -1;
}

template <Scheme Kind>
void guessRun(const CellGuesser& self, const Neighbour& outer, const NeighbourList& inner,
              int first, int last, CellRun& run)
{
    constexpr bool hasRatioAxis = Kind == Scheme::Sqt || Kind == Scheme::Ruv;
    run.size = 0;
    run.doubtful = 0;
    if (Kind != Scheme::Unsorted && std::min(outer.size, inner.sizes[first]) < self.rule.tiny) {
        run.doubtful = last - first;
        std::iota(run.doubtfulPlaces.begin(), run.doubtfulPlaces.end(), first);
        return;
    }
    const int common =
        hasRatioAxis ? commonRatioSlot<Kind>(*self.ratio, outer.size,
                                             std::span(inner.sizes).subspan(first, last - first))
                     : 0;
    run.ratiosWanted = common < 0;

    const Floats f;
    const Words w;
    const SlotLookup ratioLookup = self.ratio->lookup();
    const SlotLookup shapeLookup = self.shape->lookup();
    const auto commonCell = hn::Set(w, std::max(common, 0) * self.rule.third.slotCount());
    const std::array columns{inner.x.data(), inner.y.data(), inner.z.data(), inner.sizes.data()};
    const auto* const innerCells = reinterpret_cast<const std::uint32_t*>(inner.innerCells.data());
    const Vec3f direction = outer.vector;
    const Vector outerSize = hn::Set(f, outer.size);
    const Vector perOuter = hn::Set(f, 1 / outer.size);
    const Vector one = hn::Set(f, 1);

    std::size_t kept = 0;
    for (int at = first; at < last; at += static_cast<int>(hn::Lanes(f))) {
        const Vector product =
            hn::MulAdd(hn::Set(f, direction.x), hn::LoadU(f, columns[0] + at),
                       hn::MulAdd(hn::Set(f, direction.y), hn::LoadU(f, columns[1] + at),
                                  hn::Mul(hn::Set(f, direction.z), hn::LoadU(f, columns[2] + at))));
        const Vector size = hn::LoadU(f, columns[3] + at);
        const Vector ratio =
            Kind == Scheme::Ruv ? hn::Mul(size, perOuter) : hn::Div(outerSize, size);
        const Vector lead = hn::NegMulAdd(hn::Set(f, 2), product, ratio);
        const Vector shape =
            scaledFor(shapeLookup, shapeOf<Kind>(product, outerSize, size, ratio, lead));
        const auto places = hn::Iota(w, at);

        // The ends of a table's range lie outside its axis.
        auto keep = hn::And(hn::FirstN(f, last - at),
                            hn::And(hn::Gt(shape, hn::Zero(f)), hn::Lt(shape, one)));
        if constexpr (Kind == Scheme::Sides) {
            // Positive if the outer neighbour is the nearer and the third side the longest.
            const Vector order = hn::Min(lead, hn::Sub(one, ratio));
            const auto doubt = hn::And(keep, hn::Le(hn::Abs(order), hn::Set(f, longestSideDoubt)));
            run.doubtful += static_cast<int>(hn::CompressStore(places, hn::RebindMask(w, doubt), w,
                                                               &run.doubtfulPlaces[run.doubtful]));
            keep = hn::And(keep, hn::Gt(order, hn::Set(f, longestSideDoubt)));
        }
        auto second = hasRatioAxis ? commonCell : hn::LoadU(w, innerCells + at);
        if (common < 0) {
            const Vector scaled =
                scaledFor(ratioLookup, Kind == Scheme::Ruv ? ratio : hn::Neg(ratio));
            second = hn::BitCast(w, hn::Add(one, hn::Clamp(scaled, hn::Zero(f), one)));
        }
        const auto lanes = hn::RebindMask(w, keep);
        hn::CompressStore(places, lanes, w, &run.places[kept]);
        hn::CompressStore(second, lanes, w, &run.seconds[kept]);
        kept += hn::CompressStore(hn::BitCast(w, hn::Add(shape, one)), lanes, w, &run.shapes[kept]);
    }
    run.size = static_cast<int>(kept);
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
