#include "correlation/triplets/triplet_binning.hpp"

#include <algorithm>
#include <numbers>

namespace trigon::correlation {
namespace {

constexpr double endless = Bounds::endless;

double minusCosine(double degrees)
{
    return degrees > 180 ? std::nextafter(1.0, 2.0) : -std::cos(degrees * (std::numbers::pi / 180));
}

} // namespace

TripletBinning::TripletBinning(TriangleBinning binning, const Space& space, int terms)
    : binning_(std::move(binning))
{
    rule_.space = space;
    rule_.terms = terms;
    chooseScheme();

    const double period = Bounds{{}, space.period}.magnitude();
    rule_.nearest *= 1 - 1e-12;
    rule_.radius = std::max(rule_.radius * (1 + 1e-12) + 1e-14 * period, 1e-100);
    rule_.tiny = static_cast<float>(1e-8 * std::max(1.0, period / rule_.radius));
    makeTables();
}

void TripletBinning::chooseScheme()
{
    const auto& [first, second, third] = binning_.axes;
    axes_ = {KernelAxis(first, 0, endless), KernelAxis(second, 0, endless),
             KernelAxis(third, 0, endless)};
    rule_.nearest = axes_[0].min();
    switch (binning_.mode) {
    case TripletMode::Sqt:
        rule_.scheme = Scheme::Sqt;
        axes_[1] = KernelAxis(second, 1, endless);
        axes_[2] = KernelAxis(third, 0, 180).mapped(minusCosine);
        rule_.radius = axes_[0].max() * axes_[1].max();
        break;
    case TripletMode::Ruv:
        rule_.scheme = Scheme::Ruv;
        axes_[1] = KernelAxis(second, 0, 1);
        axes_[2] = KernelAxis(third, 0, 1);
        rule_.nearest *= axes_[1].min();
        rule_.radius = axes_[0].max();
        break;
    case TripletMode::Sides:
        rule_.scheme = first == second && first == third ? Scheme::Unsorted : Scheme::Sides;
        rule_.radius = std::min(axes_[1].max(), axes_[2].max());
        break;
    }
}

/// The error bounds add up the float32 roundings of the formulas in the class's comment, with
/// inputs good to one rounding, and approximate divisions and roots good to two.
void TripletBinning::makeTables()
{
    constexpr double ratioError = 6e-7;
    constexpr int mostRatioCells = 1025;
    constexpr int mostShapeCells = 4097;

    std::vector<double> ratios{-1, 0};
    if (rule_.scheme == Scheme::Sqt) {
        ratios = axes_[1].mapped([](double q) { return -1 / q; }).edges();
    } else if (rule_.scheme == Scheme::Ruv) {
        ratios = axes_[1].edges();
    }
    const double lowest = rule_.scheme == Scheme::Ruv ? 0 : -1;
    ratio_ = SlotTable(ratios, {lowest, lowest + 1, ratioError}, mostRatioCells);

    if (rule_.scheme == Scheme::Sqt) {
        shape_ = SlotTable(axes_[2].edges(), {-1, 1, 1e-6}, mostShapeCells);
    } else if (rule_.scheme == Scheme::Ruv) {
        shape_ = SlotTable(axes_[2].edges(), {0, 1, 3e-6}, mostShapeCells);
    } else {
        // No third side is longer than twice the radius, so edges beyond that need not stand apart.
        const KernelAxis squares = axes_[2].mapped([&](double side) {
            return std::min(side / rule_.radius * (side / rule_.radius), 4.1);
        });
        const double error = (rule_.scheme == Scheme::Sides ? 4e-6 : 1.4e-6) + 1e-6 * rule_.tiny;
        shape_ = SlotTable(squares.edges(), {0, squares.max(), error}, mostShapeCells);
    }
}

TripletRule TripletBinning::rule() const
{
    TripletRule rule = rule_;
    rule.first = axes_[0].view();
    rule.second = axes_[1].view();
    rule.third = axes_[2].view();
    return rule;
}

std::pair<double, double> TripletBinning::ratioRange() const
{
    if (rule_.scheme == Scheme::Sqt || rule_.scheme == Scheme::Ruv) {
        return {axes_[1].min(), axes_[1].max()};
    }
    return {rule_.scheme == Scheme::Sides ? 1 : 0, endless};
}

std::optional<TallyPlace> TripletBinning::placeOf(int cell) const
{
    const TripletRule layout = rule();
    const int slab = cell / layout.termCells();
    const int second = cell % layout.termCells() / layout.third.slotCount();
    const int third = cell % layout.third.slotCount();
    if (!layout.second.isBin(second) || !layout.third.isBin(third)) {
        return std::nullopt;
    }
    TriangleBin bin{axes_[0].firstBin() + slab / layout.terms, axes_[1].firstBin() + second - 1,
                    axes_[2].firstBin() + third - 1};
    if (layout.scheme == Scheme::Unsorted) {
        std::ranges::sort(bin);
    }
    return TallyPlace{slab % layout.terms, binning_.indexOf(bin)};
}

} // namespace trigon::correlation
