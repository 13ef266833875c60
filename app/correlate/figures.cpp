#include "app/correlate/figures.hpp"

#include "app/correlate/bin_shapes.hpp"
#include "app/strings.hpp"
#include "correlation/job.hpp"
#include "views/number_text.hpp"

#include <QtMath>

#include <cmath>

namespace trigon::app::correlate {
namespace {

using views::Curve;
using views::CurveStyle;
using views::Scale;

constexpr const char* ownName = "this result";

CurveStyle styleFor(std::size_t points)
{
    return points > 60 ? CurveStyle::Line : CurveStyle::LineAndMarkers;
}

/// Linear, unless the values span decades; then logarithmic down to where they turn negative.
views::PlotAxis valueAxis(const QString& name, const QString& unit,
                          const std::vector<Curve>& curves)
{
    views::Range all;
    std::vector<double> sizes;
    for (const Curve& curve : curves) {
        for (const double value : curve.y) {
            if (!curve.faint && std::isfinite(value) && value != 0) {
                all.include(value);
                sizes.push_back(std::abs(value));
            }
        }
    }
    std::ranges::sort(sizes);
    views::PlotAxis axis{name, unit};
    if (sizes.size() > 2 && all.max > 10 * sizes[sizes.size() / 4] && all.max > -10 * all.min) {
        axis.scale = all.min > 0 ? Scale::Log : Scale::Symlog;
        axis.knee =
            std::pow(10.0, std::round(std::log10(std::max(std::abs(all.min), all.max / 1e4))));
    }
    return axis;
}

std::optional<Curve> curveThroughPick(const Study& study, const Measurement& measurement)
{
    const int axis = study.curveAxis();
    const auto bin = measurement.counterpart(study.measurement(), study.bin(), axis);
    const views::Histogram values = measurement.histogram(study.quantity());
    if (!bin || values.values.size() == 0) {
        return std::nullopt;
    }
    const views::Histogram errors = measurement.errors(study.quantity());
    const Axis& bins = measurement.axes()[axis].bins;
    return Curve{.x = views::centresOf(bins),
                 .y = values.line(*bin, axis),
                 .errors =
                     errors.values.size() > 0 ? errors.line(*bin, axis) : std::vector<double>(),
                 .style = styleFor(bins.size()),
                 .edges = bins.edges()};
}

/// One row of a dataset whose last dimension runs along `x`.
std::optional<Curve> rowOf(const Frame& frame, const std::string& dataset, const Axis& x,
                           std::size_t row = 0)
{
    const auto size = static_cast<std::size_t>(x.size());
    const auto numbers = [&](const std::string& name) {
        std::vector<double> values;
        for (std::size_t index = row * size;
             frame.has(name) && index < std::min((row + 1) * size, frame.at(name).size());
             ++index) {
            values.push_back(frame.at(name).at(index));
        }
        return values;
    };
    Curve curve{
        {}, views::centresOf(x), numbers(dataset), numbers("errors/" + dataset), styleFor(size)};
    curve.edges = x.edges();
    return curve.y.size() == size ? std::optional(curve) : std::nullopt;
}

using CurveMaker = std::function<std::optional<Curve>(const Measurement&)>;

/// The study's own curve and then those of the compared results, each in its lasting colour.
std::vector<Curve> overlaid(const Study& study, const CurveMaker& make)
{
    std::optional<Curve> own = make(study.measurement());
    if (!own) {
        return {};
    }
    own->colour = 0;
    std::vector<Curve> curves{*own};
    for (int colour = 1; const Comparison* comparison : study.comparisons()) {
        if (std::optional<Curve> curve = make(comparison->measurement)) {
            curve->name = comparison->name;
            curve->colour = colour;
            curves.push_back(*curve);
            curves.front().name = ownName;
        }
        ++colour;
    }
    return curves;
}

CurveMaker firstRowOf(const char* dataset)
{
    return [dataset](const Measurement& each) {
        return rowOf(each.frame(), dataset, each.axes()[0].bins);
    };
}

views::Band pickedBand(const Study& study, int axis)
{
    const Axis& bins = study.measurement().axes()[axis].bins;
    return {Qt::Vertical, {bins.lower(study.bin()[axis]), bins.upper(study.bin()[axis])}};
}

Figure twoPointFigure(const Study& study)
{
    Figure figure{"ξ(r)", {"r", "Mpc/h", Scale::Log}};
    figure.curves = overlaid(study, [](const Measurement& each) -> std::optional<Curve> {
        const Frame& frame = each.frame();
        return frame.has("edges/xi_r")
                   ? rowOf(frame, "xi", Axis(frame.at("edges/xi_r").toDoubles()))
                   : std::nullopt;
    });
    figure.y = valueAxis("ξ", {}, figure.curves);
    if (const std::optional<views::TriangleFigure> triangle = pickedTriangle(study)) {
        for (std::size_t side = 0; side < 3; ++side) {
            figure.overlays.guides.push_back(
                {Qt::Vertical, triangle->sides[side], triangle->sideNames[side]});
        }
    }
    return figure;
}

Figure angleFigure(const Study& study)
{
    const bool corrected = study.measurement().frame().has("zeta_ell");
    Figure figure{corrected ? "ζ(θ)" : "DDD(θ)",
                  {"θ", "deg", Scale::Linear, views::Range{0, 180}},
                  {corrected ? "ζ" : "DDD per unit cos θ"}};
    figure.curves = overlaid(study, [&](const Measurement& each) -> std::optional<Curve> {
        const views::Histogram orders = each.histogram({corrected ? "zeta_ell" : "multipoles/DDD"});
        const auto bin = each.counterpart(study.measurement(), study.bin(), 0);
        if (!bin || orders.values.size() == 0) {
            return std::nullopt;
        }
        Curve curve;
        for (int degrees = 0; degrees <= 180; degrees += 2) {
            double sum = 0;
            for (unsigned ell = 0; const double order : orders.line(*bin, 0)) {
                // ζ_ℓ are the coefficients of the series; the plain sums are its moments.
                sum += (corrected ? 1 : ell + 0.5) * order *
                       std::legendre(ell, std::cos(qDegreesToRadians(degrees)));
                ++ell;
            }
            curve.x.push_back(degrees);
            curve.y.push_back(sum);
        }
        return curve;
    });
    figure.overlays.bands = {{Qt::Vertical, {study.angle() - 1.5, study.angle() + 1.5}}};
    return figure;
}

Figure pairMultipolesFigure(const Study& study)
{
    const Measurement& own = study.measurement();
    Figure figure{"r² ξℓ(r)", own.axes()[0].plotAxis(), {"r² ξℓ", "Mpc²/h²"}};
    const auto addCurves = [&](const Measurement& each, const QString& name) {
        for (std::size_t row = 0; const int ell : correlation::readPairs(each.job()).ells) {
            if (std::optional<Curve> curve =
                    rowOf(each.frame(), "xi_ell", each.axes()[0].bins, row++)) {
                for (std::vector<double>* values : {&curve->y, &curve->errors}) {
                    std::ranges::transform(*values, curve->x, values->begin(),
                                           [](double value, double r) { return r * r * value; });
                }
                curve->name =
                    name.isEmpty() ? QString("ℓ = %1").arg(ell) : (row == 1 ? name : QString());
                curve->style = name.isEmpty() ? curve->style : CurveStyle::Dashed;
                curve->colour = ell / 2;
                figure.curves.push_back(*curve);
            }
        }
    };
    addCurves(own, {});
    for (const Comparison* comparison : study.comparisons()) {
        addCurves(comparison->measurement, comparison->name);
    }
    figure.overlays.guides = {{Qt::Horizontal, 0}};
    return figure;
}

Figure countsFigure(const Study& study)
{
    const Measurement& own = study.measurement();
    Figure figure{"Pair counts", own.axes()[0].plotAxis(), {"pairs", {}, Scale::Log}};
    for (const Quantity& term : own.quantities()) {
        if (term.kind == Quantity::Kind::Count) {
            const Axis& bins = own.axes()[0].bins;
            figure.curves.push_back({term.symbol,
                                     views::centresOf(bins),
                                     own.histogram(term).line(study.bin(), 0),
                                     {},
                                     styleFor(bins.size())});
            figure.curves.back().edges = bins.edges();
        }
    }
    return figure;
}

Figure pairsSummary(const Study& study)
{
    const Measurement& own = study.measurement();
    Figure figure;
    if (own.frame().has("wp")) {
        figure = {"wₚ(rₚ)", own.axes()[0].plotAxis(), {}, overlaid(study, firstRowOf("wp"))};
        figure.y = valueAxis("wₚ", "Mpc/h", figure.curves);
    } else {
        figure = own.frame().has("xi_ell") ? pairMultipolesFigure(study) : countsFigure(study);
    }
    figure.overlays.bands = {pickedBand(study, 0)};
    return figure;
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

Figure summaryFigure(const Study& study)
{
    const Subject subject = study.measurement().subject();
    if (subject == Subject::Pairs) {
        return pairsSummary(study);
    }
    return subject == Subject::Triplets ? twoPointFigure(study) : angleFigure(study);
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
