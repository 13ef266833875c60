#include "app/correlate/figures.hpp"

#include "app/correlate/curves.hpp"
#include "correlation/job.hpp"

namespace trigon::app::correlate {
namespace {

using views::Curve;

std::optional<Curve> curveThroughPick(const Study& study, const Measurement& measurement)
{
    const int axis = study.curveAxis();
    const auto bin = measurement.counterpart(study.measurement(), study.bin(), axis);
    const views::Histogram values = measurement.histogram(study.quantity());
    if (!bin || values.values.size() == 0) {
        return std::nullopt;
    }
    const views::Histogram errors = measurement.errors(study.quantity());
    Curve curve = binnedCurve(measurement.axes()[axis].bins, values.line(*bin, axis));
    if (errors.values.size() > 0) {
        curve.errors = errors.line(*bin, axis);
    }
    return curve;
}

} // namespace

void Figure::drawOn(views::Chart& chart) const
{
    chart.setAxes(x, y);
    chart.setCurves(curves);
    chart.setOverlays(overlays);
}

Figure curveFigure(const Study& study)
{
    const int axis = study.curveAxis();
    const views::HistogramAxis& along = study.measurement().axes()[axis];
    const QString& symbol = study.quantity().symbol;
    Figure figure{
        symbol.isEmpty() ? "Curve" : symbol + "(" + along.name + ")", along.plotAxis(), {symbol}};
    figure.curves =
        overlaid(study, [&](const Measurement& each) { return curveThroughPick(study, each); });
    if (study.quantity().kind != Quantity::Kind::Reduced) {
        figure.y = valueAxis(symbol, {}, figure.curves);
    }
    figure.overlays.bands = {pickedBand(study, axis)};

    const int across = axis == 0 ? 1 : 0;
    const int count = study.measurement().axes()[across].bins.size();
    if (figure.curves.size() == 1 && study.measurement().subject() != Subject::Multipoles) {
        views::BinIndex bin = study.bin();
        for (bin[across] = 0; bin[across] < count && count > 1; bin[across] += 1 + count / 12) {
            figure.curves.push_back({.x = figure.curves.front().x,
                                     .y = study.histogram().line(bin, axis),
                                     .colour = 0,
                                     .faint = true});
        }
    }
    return figure;
}

Figure ratioFigure(const Study& study)
{
    const Measurement& own = study.measurement();
    Figure figure = curveFigure(study);
    const std::vector<int> ells =
        own.frame().has("xi_ell") ? correlation::readPairs(own.job()).ells : std::vector<int>();
    if (own.frame().has("wp") || !ells.empty()) {
        figure.x = own.axes()[0].plotAxis();
        figure.y.name = ells.empty() ? "wₚ" : QString("ξ, ℓ = %1").arg(ells.front());
        figure.curves = overlaid(study, [&](const Measurement& each) -> std::optional<Curve> {
            const std::vector<int> theirs = correlation::readPairs(each.job()).ells;
            const auto row =
                ells.empty() ? 0 : std::ranges::find(theirs, ells.front()) - theirs.begin();
            return rowOf(each.frame(), ells.empty() ? "wp" : "xi_ell", each.axes()[0].bins, row);
        });
    }
    std::vector<Curve> ratios;
    for (std::size_t index = 1; index < figure.curves.size() && !figure.curves[index].faint;
         ++index) {
        ratios.push_back(ratioOf(figure.curves[index], figure.curves.front()));
    }
    return {"Ratio",
            figure.x,
            {figure.y.name + " over this result's"},
            ratios,
            {.guides = {{Qt::Horizontal, 1}}}};
}

Curve ratioOf(const Curve& over, const Curve& under)
{
    Curve ratio{.name = over.name, .style = over.style, .colour = over.colour};
    for (std::size_t index = 0; index < over.x.size(); ++index) {
        const double x = over.x[index];
        const auto above =
            static_cast<std::size_t>(std::ranges::lower_bound(under.x, x) - under.x.begin());
        if (above == under.x.size() || x < under.x.front()) {
            continue;
        }
        const auto interpolated = [&](const std::vector<double>& values) {
            return under.x[above] == x ? values[above]
                                       : std::lerp(values[above - 1], values[above],
                                                   (x - under.x[above - 1]) /
                                                       (under.x[above] - under.x[above - 1]));
        };
        const double base = interpolated(under.y);
        ratio.x.push_back(x);
        ratio.y.push_back(over.y[index] / base);
        if (!over.errors.empty() || !under.errors.empty()) {
            const double ownError = over.errors.empty() ? 0 : over.errors[index];
            const double baseError = under.errors.empty() ? 0 : interpolated(under.errors);
            ratio.errors.push_back(std::hypot(ownError, ratio.y.back() * baseError) /
                                   std::abs(base));
        }
    }
    return ratio;
}

} // namespace trigon::app::correlate
