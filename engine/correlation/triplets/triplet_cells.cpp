#include "correlation/triplets/triplet_cells.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/triplets/triplet_cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace trigon::correlation::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, NeighbourList::padding>;
using Words = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;

using Verdicts = hn::Vec<Words>;

/// What `CellBatch::rows` has for an entry without a sure row.
constexpr std::int32_t outside = -1;
constexpr std::int32_t doubtful = -2;

/// A `SlotTable` for a vector of coordinates.
class VectorLookup {
public:
    explicit VectorLookup(const SlotTable& table)
        : lookup_(table.lookup()), even_(table.even()),
          words_(reinterpret_cast<const std::int32_t*>(table.words().data()))
    {
    }

    struct Slots {
        Verdicts slots;
        hn::Mask<Words> doubt;
    };

    /// NaN counts as the lowest value.
    HWY_INLINE Slots operator()(Vector coordinate) const
    {
        const Words w;
        const Verdicts verdicts = even_ ? byFormula(coordinate) : byTable(coordinate);
        const auto clearBits =
            static_cast<std::int32_t>(even_ ? even_->clearBits : lookup_.clearBits);
        return {hn::ShiftRight<SlotLookup::slotShift>(verdicts),
                hn::Lt(hn::And(verdicts, hn::Set(w, clearBits)), hn::Set(w, 1))};
    }

private:
    static HWY_INLINE Vector clamped(Vector x, float scale, float offset, float lowest,
                                     float highest)
    {
        const Floats f;
        const Vector scaled = hn::MulAdd(x, hn::Set(f, scale), hn::Set(f, offset));
        const Vector low = hn::Set(f, lowest);
        return hn::Min(hn::IfThenElse(hn::Gt(scaled, low), scaled, low), hn::Set(f, highest));
    }

    [[nodiscard]] HWY_INLINE Verdicts byFormula(Vector coordinate) const
    {
        return hn::ConvertInRangeTo(Words(), clamped(coordinate, even_->scale, even_->offset,
                                                     SlotLookup::surelyBelow, even_->surelyAbove));
    }

    [[nodiscard]] HWY_INLINE Verdicts byTable(Vector coordinate) const
    {
        const Words w;
        const Verdicts bits =
            hn::BitCast(w, hn::Add(hn::Set(Floats(), 1),
                                   clamped(coordinate, lookup_.scale, lookup_.offset, 0, 1)));
        const Verdicts cell =
            hn::ShiftRightSame(hn::Sub(bits, hn::Set(w, SlotLookup::bitsOfOne)), lookup_.cellShift);
        return hn::Add(bits, hn::GatherIndex(w, words_, cell));
    }

    SlotLookup lookup_;
    std::optional<EvenLookup> even_;
    const std::int32_t* words_;
};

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

/// Gives each entry its shape coordinate, and its cell less the third slot.
template <Scheme Kind>
void measure(const CellGuesser& self, const NeighbourList& outers, const NeighbourList& inners,
             CellBatch& batch)
{
    constexpr bool hasRatioAxis = Kind == Scheme::Sqt || Kind == Scheme::Ruv;
    const Floats f;
    const Words w;
    const VectorLookup ratios(*self.ratio);
    const int rowCells = self.rule.third.slotCount();
    const std::array columns{inners.x.data(), inners.y.data(), inners.z.data(),
                             inners.sizes.data()};
    const std::int32_t* const innerCells = inners.innerCells.data();

    int entry = 0;
    for (const auto [place, first, last] : batch.runs) {
        const Neighbour outer = outers.neighbours[place];
        const bool tiny =
            Kind != Scheme::Unsorted && std::min(outer.size, columns[3][first]) < self.rule.tiny;
        const int common = hasRatioAxis && !self.ratio->even()
                               ? commonRatioSlot<Kind>(*self.ratio, outer.size,
                                                       {columns[3] + first, columns[3] + last})
                               : -1;
        const Verdicts outerCell = hn::Set(w, outer.outerCell + std::max(common, 0) * rowCells);
        const Vector outerSize = hn::Set(f, outer.size);
        const Vector perOuter = hn::Set(f, 1 / outer.size);
        for (int at = first; at < last; at += static_cast<int>(hn::Lanes(f))) {
            const Vector product = hn::MulAdd(
                hn::Set(f, outer.vector.x), hn::LoadU(f, columns[0] + at),
                hn::MulAdd(hn::Set(f, outer.vector.y), hn::LoadU(f, columns[1] + at),
                           hn::Mul(hn::Set(f, outer.vector.z), hn::LoadU(f, columns[2] + at))));
            const Vector size = hn::LoadU(f, columns[3] + at);
            const Vector ratio =
                Kind == Scheme::Ruv ? hn::Mul(size, perOuter) : hn::Div(outerSize, size);
            const Vector lead = hn::NegMulAdd(hn::Set(f, 2), product, ratio);
            hn::StoreU(shapeOf<Kind>(product, outerSize, size, ratio, lead), f,
                       &batch.shapes[entry + at - first]);

            Verdicts row = outerCell;
            if constexpr (!hasRatioAxis) {
                row = hn::Add(row, hn::LoadU(w, innerCells + at));
            } else if (common < 0) {
                const auto [slot, doubt] = ratios(Kind == Scheme::Ruv ? ratio : hn::Neg(ratio));
                row = hn::IfThenElse(doubt, hn::Set(w, doubtful),
                                     hn::MulAdd(slot, hn::Set(w, rowCells), row));
            }
            if constexpr (Kind == Scheme::Sides) {
                // Positive if the outer neighbour is the nearer and the third side the longest.
                const Vector order = hn::Min(lead, hn::Sub(hn::Set(f, 1), ratio));
                const auto above = [&](float least) HWY_ATTR {
                    return hn::RebindMask(w, hn::Gt(order, hn::Set(f, least)));
                };
                row = hn::IfThenElse(above(longestSideDoubt), row,
                                     hn::IfThenElse(above(-longestSideDoubt), hn::Set(w, doubtful),
                                                    hn::Set(w, outside)));
            }
            hn::StoreU(row, w, &batch.rows[entry + at - first]);
        }
        if (tiny) {
            std::fill_n(&batch.rows[entry], last - first, doubtful);
        }
        entry += last - first;
    }
    hn::StoreU(hn::Set(w, outside), w, &batch.rows[entry]);
}

/// Looks up the third slots, and lists the sure entries and the doubtful. In one loop with
/// `measure`, the chain of steps that wait for each other would be too long for the processor to
/// overlap.
void sift(const CellGuesser& self, CellBatch& batch)
{
    const Words w;
    const VectorLookup shapes(*self.shape);
    const Verdicts lastBin = hn::Set(w, self.rule.third.bins);
    const bool entriesWanted = batch.entriesWanted;
    const int size = batch.size;
    std::size_t kept = 0;
    batch.doubts.clear();
    for (int at = 0; at < size; at += static_cast<int>(hn::Lanes(w))) {
        const Verdicts row = hn::LoadU(w, &batch.rows[at]);
        const auto [slot, slotInDoubt] = shapes(hn::LoadU(Floats(), &batch.shapes[at]));
        const auto inRow = hn::Gt(row, hn::Set(w, outside));
        const auto doubt = hn::Or(hn::Eq(row, hn::Set(w, doubtful)), hn::And(inRow, slotInDoubt));
        for (auto lanes = hn::BitsFromMask(w, doubt); HWY_UNLIKELY(lanes != 0);
             lanes &= lanes - 1) {
            batch.doubts.push_back(at + std::countr_zero(lanes));
        }
        const auto inBin = hn::AndNot(hn::Gt(slot, lastBin), hn::Gt(slot, hn::Zero(w)));
        const auto sure = hn::AndNot(slotInDoubt, hn::And(inRow, inBin));
        if (entriesWanted) {
            hn::CompressStore(hn::Iota(w, at), sure, w, &batch.entries[kept]);
        }
        kept += hn::CompressStore(hn::Add(row, slot), sure, w, &batch.cells[kept]);
    }
    batch.sure = kept;
}

template <Scheme Kind>
void guessBatch(const CellGuesser& self, const NeighbourList& outers, const NeighbourList& inners,
                CellBatch& batch)
{
    measure<Kind>(self, outers, inners, batch);
    sift(self, batch);
}

void chooseGuess(CellGuesser& guesser)
{
    constexpr std::array byScheme{guessBatch<Scheme::Sqt>, guessBatch<Scheme::Ruv>,
                                  guessBatch<Scheme::Sides>, guessBatch<Scheme::Unsorted>};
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
