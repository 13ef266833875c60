#include "app/correlate/bin_shapes.hpp"
#include "app/correlate/curves.hpp"
#include "app/correlate/figures.hpp"
#include "correlation/job.hpp"

#include <QtMath>

#include <cmath>

namespace trigon::app::correlate {
namespace {

using views::Curve;
using views::CurveStyle;
using views::Scale;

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
            figure.curves.push_back(
                binnedCurve(own.axes()[0].bins, own.histogram(term).line(study.bin(), 0)));
            figure.curves.back().name = term.symbol;
        }
    }
    return figure;
}

Figure pairsSummary(const Study& study)
{
    const Measurement& own = study.measurement();
    Figure figure;
    if (own.frame().has("wp")) {
        const auto projected = [](const Measurement& each) {
            return rowOf(each.frame(), "wp", each.axes()[0].bins);
        };
        figure = {"wₚ(rₚ)", own.axes()[0].plotAxis(), {}, overlaid(study, projected)};
        figure.y = valueAxis("wₚ", "Mpc/h", figure.curves);
    } else {
        figure = own.frame().has("xi_ell") ? pairMultipolesFigure(study) : countsFigure(study);
    }
    figure.overlays.bands = {pickedBand(study, 0)};
    return figure;
}

} // namespace

Figure summaryFigure(const Study& study)
{
    const Subject subject = study.measurement().subject();
    if (subject == Subject::Pairs) {
        return pairsSummary(study);
    }
    return subject == Subject::Triplets ? twoPointFigure(study) : angleFigure(study);
}

} // namespace trigon::app::correlate
