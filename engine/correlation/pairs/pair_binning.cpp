#include "correlation/pairs/pair_binning.hpp"

#include "correlation/counting/group.hpp"

#include <numbers>

namespace trigon::correlation {

PairBinning PairBinning::byDistance(const Axis& r)
{
    PairBinning binning;
    binning.first_ = KernelAxis(r, 0, Bounds::endless).squared();
    binning.bins_ = r.size();
    return binning;
}

PairBinning PairBinning::byAngle(const Axis& theta)
{
    // Rounding can make the chord between opposite unit vectors a little more than 2.
    const auto chord = [](double degrees) {
        return degrees > 180 ? 2.001 : 2 * std::sin(degrees * (std::numbers::pi / 180) / 2);
    };
    PairBinning binning = byDistance(theta);
    binning.first_ = KernelAxis(theta, 0, 180).mapped(chord).squared();
    return binning;
}

PairBinning PairBinning::withCosine(const Axis& r, const Axis& mu, bool midpoint)
{
    PairBinning binning = projected(r, mu, midpoint);
    binning.form_ = PairForm::WithCosine;
    binning.second_ = KernelAxis(mu, 0, 1);
    return binning;
}

PairBinning PairBinning::projected(const Axis& rp, const Axis& pi, bool midpoint)
{
    PairBinning binning = byDistance(rp);
    binning.form_ = PairForm::Projected;
    binning.midpoint_ = midpoint;
    binning.second_ = KernelAxis(pi, 0, Bounds::endless);
    binning.secondSize_ = pi.size();
    binning.bins_ *= pi.size();
    return binning;
}

PairRule PairBinning::rule(const Space& space) const
{
    const auto withSlack = [&](double length) {
        return length * (1 + 1e-12) + 1e-14 * Bounds{{}, space.period}.magnitude();
    };
    PairRule rule{form_, midpoint_, first_.view(), second_.view()};
    const bool tilted = form_ == PairForm::Projected && midpoint_;
    rule.radius = withSlack(std::hypot(std::sqrt(first_.max()), tilted ? second_.max() : 0));
    rule.halfHeight = rule.cylinder() ? withSlack(second_.max()) : rule.radius;
    return rule;
}

void PairBinning::fold(Histogram& tally, const TallyShape& shape, const Histogram& raw) const
{
    const PairRule layout = rule({});
    foldInto(tally, shape, raw, [&](int cell) -> std::optional<TallyPlace> {
        const int firstSlot = cell % layout.termCells() / layout.rowCells();
        const int secondSlot = form_ == PairForm::Distance ? 1 : cell % layout.rowCells();
        if (layout.cellOf(firstSlot, secondSlot) < 0) {
            return std::nullopt;
        }
        const std::size_t row = first_.firstBin() + firstSlot - 1;
        return TallyPlace{cell / layout.termCells(),
                          row * secondSize_ + second_.firstBin() + secondSlot - 1};
    });
}

PairItems::PairItems(const Pass& pass, const PairRule& rule, const Bounds& bounds)
{
    constexpr double partnersInSlice = 65536;
    double partners = 0;
    std::vector<std::int64_t> leafCounts;
    for (const std::int64_t size : groupSizes(pass)) {
        partners += static_cast<double>(size);
        leafCounts.push_back((size + leafSize - 1) / leafSize);
    }
    leaves = Scatter(leafCounts);
    for (int axis = 0; axis < 3; ++axis) {
        const double width = 2 * (axis == 2 ? rule.halfHeight : rule.radius);
        partners *= width < bounds.extent()[axis] ? width / bounds.extent()[axis] : 1;
    }
    slices = 1 + static_cast<int>(partners / partnersInSlice);
}

} // namespace trigon::correlation
