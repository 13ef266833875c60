#include "app/lab/binning_column.hpp"

#include "app/strings.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "views/number_text.hpp"

#include <QSplitter>

#include <cmath>

namespace trigon::app::lab {
namespace {

using histogram::Parameterisation;

QStringList coordinateNames(Parameterisation way)
{
    if (way == Parameterisation::Sides) {
        return {"a", "b", "c"};
    }
    return {"s", "q", way == Parameterisation::Angle ? "θ" : "cos θ"};
}

/// Linear whatever the spacing, so that it shows.
views::PlotAxis linearAxis(const views::HistogramAxis& axis, double padding = 0)
{
    const double margin = padding * (axis.bins.max() - axis.bins.min());
    return {axis.name, axis.unit, views::Scale::Linear,
            views::Range{axis.bins.min() - margin, axis.bins.max() + margin}};
}

} // namespace

BinningColumn::BinningColumn(std::string name, QString title, int colour)
    : name_(std::move(name)), title_(std::move(title)), colour_(colour),
      mapPanel_(new views::Panel(title_, map_)), chartPanel_(new views::Panel("Q", chart_)),
      widget_(views::split(Qt::Vertical, {{mapPanel_, 1}, {chartPanel_, 1}}))
{
    map_->setObjectName(qString(name_ + "_map"));
    chart_->setObjectName(qString(name_ + "_curve"));
    map_->setPlaceholder("Gathering triangles…");
    map_->setReadout([this](QPoint cell) { return q_.describe({bin_[0], cell.y(), cell.x()}); });
    map_->setColourStyle({.clipped = 0.02});
}

void BinningColumn::load(const Frame& result, Parameterisation way)
{
    views::Histogram q{.values = result.at(name_ + "/Q"), .name = "Q"};
    for (int axis = 0; axis < 3; ++axis) {
        const Array& edges = result.at(name_ + "/edges_" + std::to_string(axis));
        q.axes.at(axis) = {Axis(edges.toDoubles()), coordinateNames(way)[axis],
                           qString(edges.units())};
    }
    std::vector<std::uint8_t> impossible(q.values.size());
    for (std::size_t bin = 0; bin < impossible.size(); ++bin) {
        impossible[bin] = std::isnan(q.values.at(bin)) ? 1 : 0;
    }
    q.mask = Array(std::move(impossible));
    errors_ = {q.axes, result.at(name_ + "/Q_error")};
    counts_ = {q.axes, result.at(name_ + "/counts")};
    for (const views::Histogram* each : {&q, &errors_, &counts_}) {
        if (each->values.size() != q.binCount()) {
            q_ = {};
            throw Error("Its datasets do not fit their edges.");
        }
    }
    q_ = std::move(q);
    way_ = way;
}

void BinningColumn::choose(const histogram::Triangle& triangle)
{
    triangle_ = triangle;
    const histogram::Coordinates at = coordinatesOf(way_, triangle);
    for (int axis = 0; axis < 3; ++axis) {
        const Axis& bins = q_.axes.at(axis).bins;
        bin_.at(axis) =
            bins.find(at.at(axis)).value_or(at.at(axis) < bins.min() ? 0 : bins.size() - 1);
    }
}

std::vector<double> BinningColumn::planeValues() const
{
    return q_.slice(bin_, 2, 1).values.toDoubles();
}

views::Range BinningColumn::lineRange() const
{
    const std::vector<double> line = q_.line(bin_, 2);
    views::Range range{0, 0};
    for (const double q : line) {
        range.include(q);
    }
    return range;
}

void BinningColumn::draw(const Array& colourBasis, views::Range limits)
{
    const auto& [first, second, third] = q_.axes;
    views::Cells cells = q_.slice(bin_, 2, 1);
    cells.colourBasis = colourBasis;
    map_->setAxes(linearAxis(third), linearAxis(second));
    map_->setCells(std::move(cells));
    map_->setSelection(QPoint(bin_[2], bin_[1]));
    mapPanel_->setTitle(QString("%1: %2³ bins").arg(title_).arg(third.bins.size()),
                        "at " + first.name + " = " + views::numberText(triangle_.a, 3));

    chart_->setAxes(linearAxis(third, 0.03), {.name = "Q", .limits = limits});
    chart_->setCurves({{.name = title_,
                        .x = views::centresOf(third.bins),
                        .y = q_.line(bin_, 2),
                        .errors = errors_.line(bin_, 2),
                        .style = views::CurveStyle::Steps,
                        .colour = colour_,
                        .edges = third.bins.edges()}});
    chart_->setOverlays(
        {.bands = {{Qt::Vertical, {third.bins.lower(bin_[2]), third.bins.upper(bin_[2])}}}});
    const auto count = std::llround(counts_.at(bin_));
    chartPanel_->setTitle(QString("Q(%1)").arg(third.name),
                          qString(formatCount(count)) + (count == 1 ? " triangle" : " triangles") +
                              " in the bin");
}

histogram::Triangle BinningColumn::triangleIn(views::BinIndex steps) const
{
    histogram::Coordinates at = coordinatesOf(way_, triangle_);
    for (int axis = 0; axis < 3; ++axis) {
        const Axis& bins = q_.axes.at(axis).bins;
        if (steps.at(axis) != 0) {
            at.at(axis) =
                bins.centre(std::clamp(bin_.at(axis) + steps.at(axis), 0, bins.size() - 1));
        }
    }
    return triangleAt(way_, at);
}

std::vector<histogram::Triangle> BinningColumn::rim() const
{
    constexpr int pointsPerSide = 24;
    constexpr std::array<std::array<double, 2>, 5> corners{
        {{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    std::vector<histogram::Triangle> rim;
    for (int point = 0; point < 4 * pointsPerSide; ++point) {
        const int side = point / pointsPerSide;
        histogram::Coordinates at{triangle_.a};
        for (const int axis : {1, 2}) {
            const double share =
                std::lerp(corners.at(side).at(axis - 1), corners.at(side + 1).at(axis - 1),
                          1.0 * (point % pointsPerSide) / pointsPerSide);
            const Axis& bins = q_.axes.at(axis).bins;
            at.at(axis) = std::lerp(bins.lower(bin_.at(axis)), bins.upper(bin_.at(axis)), share);
        }
        rim.push_back(triangleAt(way_, at));
    }
    return rim;
}

} // namespace trigon::app::lab
