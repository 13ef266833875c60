#include "app/correlate/curves.hpp"

namespace trigon::app::correlate {

using views::Curve;
using views::CurveStyle;
using views::Scale;

Curve binnedCurve(const Axis& bins, std::vector<double> values)
{
    return {.x = views::centresOf(bins),
            .y = std::move(values),
            .style = bins.size() > 60 ? CurveStyle::Line : CurveStyle::LineAndMarkers,
            .edges = bins.edges()};
}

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

std::optional<Curve> rowOf(const Frame& frame, const std::string& dataset, const Axis& x,
                           std::size_t row)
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
    Curve curve = binnedCurve(x, numbers(dataset));
    curve.errors = numbers("errors/" + dataset);
    return curve.y.size() == size ? std::optional(curve) : std::nullopt;
}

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
            curves.front().name = "this result";
        }
        ++colour;
    }
    return curves;
}

views::Band pickedBand(const Study& study, int axis)
{
    const Axis& bins = study.measurement().axes()[axis].bins;
    return {Qt::Vertical, {bins.lower(study.bin()[axis]), bins.upper(study.bin()[axis])}};
}

} // namespace trigon::app::correlate
