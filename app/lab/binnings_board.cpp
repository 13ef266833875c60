#include "app/lab/binnings_board.hpp"

#include "app/lab/recording.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"
#include "views/remember.hpp"

#include <QSplitter>

#include <cmath>
#include <numbers>

namespace trigon::app::lab {
namespace {

using histogram::ratioRange;
using histogram::sideRange;
using histogram::Triangle;

QPointF apexOf(const Triangle& triangle)
{
    return triangle.b * QPointF(triangle.mu, std::sqrt(1 - triangle.mu * triangle.mu));
}

/// Where the apex can be, given the shorter side.
QPolygonF halfRing(double a)
{
    constexpr int steps = 60;
    QPolygonF outline;
    for (int step = 0; step <= steps; ++step) {
        const double mu = std::cos(std::numbers::pi * step / steps);
        outline.append(apexOf({a, a * ratioRange[0], mu}));
        outline.prepend(apexOf({a, a * ratioRange[1], mu}));
    }
    return outline;
}

} // namespace

BinningsBoard::BinningsBoard()
    : columns_{{{"left", "Left", 0}, {"right", "Right", 1}}},
      bytesPanel_(new views::Panel("Memory", bytes_))
{
    corner_->setObjectName("triangle");
    noise_->setObjectName("noise");
    bytes_->setObjectName("memory");
    auto* cornerPanel = new views::Panel("Triangle", corner_);
    auto* noisePanel = new views::Panel({}, noise_);
    noisePanel->setTitle("Signal and noise", "of even bins");
    QSplitter* costs =
        views::split(Qt::Vertical, {{cornerPanel, 10}, {noisePanel, 12}, {bytesPanel_, 10}});
    columnLayout(this)->addWidget(views::split(
        Qt::Horizontal, {{columns_[0].widget(), 1}, {columns_[1].widget(), 1}, {costs, 1}}));
    views::linkColours(columns_[0].map(), columns_[1].map());

    for (BinningColumn& column : columns_) {
        connectColumn(column);
    }
    connect(corner_, &views::CornerView::apexMoved, this, [this](QPointF apex) {
        const double angle = std::atan2(std::max(apex.y(), 0.0), apex.x());
        choose({triangle_.a, std::hypot(apex.x(), apex.y()), std::cos(angle)});
    });
    connect(corner_, &views::CornerView::baseMoved, this,
            [this](double base) { choose({base, triangle_.b, triangle_.mu}); });
    connect(corner_, &views::View::stepped, this, [this](int axis, int step) {
        const auto way = histogram::Parameterisation::Angle;
        histogram::Coordinates at = coordinatesOf(way, triangle_);
        at.at(2 - axis) += step * std::array{-3.0, 0.05, 0.1}.at(axis);
        choose(triangleAt(way, at));
    });
    views::remember(
        *this, "triangle", [this] { return Value::List{triangle_.a, triangle_.b, triangle_.mu}; },
        [this](const Value& value) {
            const std::vector<double> numbers = views::numbersOf(value, 3);
            choose({numbers[0], numbers[1], numbers[2]});
        });
}

void BinningsBoard::connectColumn(BinningColumn& column)
{
    const auto move = [this, &column](views::BinIndex steps) {
        if (!column.empty()) {
            choose(column.triangleIn(steps));
        }
    };
    connect(&column.map(), &views::HeatMap::cellPicked, this, [move, &column](QPoint cell) {
        move({0, cell.y() - column.bin()[1], cell.x() - column.bin()[2]});
    });
    connect(&column.chart(), &views::Chart::pointPicked, this,
            [move, &column](int /*curve*/, int point) { move({0, 0, point - column.bin()[2]}); });
    for (const views::View* view : std::array<views::View*, 2>{&column.map(), &column.chart()}) {
        connect(view, &views::View::stepped, this, [move](int axis, int step) {
            views::BinIndex steps{};
            steps.at(2 - axis) = step;
            move(steps);
        });
    }
}

void BinningsBoard::load(const Frame& result, const histogram::BinningsJob& job)
{
    columns_[0].load(result, job.left.parameterisation);
    columns_[1].load(result, job.right.parameterisation);
    drawCosts(result, job);
    choose(triangle_);
}

void BinningsBoard::choose(Triangle triangle)
{
    triangle.a = std::clamp(triangle.a, sideRange[0], sideRange[1]);
    triangle_ = histogram::triangleAt(histogram::Parameterisation::Cosine,
                                      {triangle.a, triangle.b / triangle.a, triangle.mu});
    if (std::ranges::any_of(columns_, &BinningColumn::empty)) {
        return;
    }
    std::vector<double> colourBasis;
    views::Range lines;
    for (BinningColumn& column : columns_) {
        column.choose(triangle_);
        std::ranges::copy(column.planeValues(), std::back_inserter(colourBasis));
        lines.include(column.lineRange().min);
        lines.include(column.lineRange().max);
    }
    const Array basis(std::move(colourBasis));
    const double margin = std::max(0.12 * lines.span(), 0.1);
    for (BinningColumn& column : columns_) {
        column.draw(basis, {lines.min - margin, lines.max + margin});
    }
    drawCorner();
}

void BinningsBoard::drawCorner()
{
    const double reach = sideRange[1] * ratioRange[1];
    views::CornerFigure figure{triangle_.a,
                               apexOf(triangle_),
                               {-reach, 0, 2 * reach, reach},
                               {{halfRing(triangle_.a)}},
                               "Mpc/h"};
    for (int side = 0; side < 2; ++side) {
        QPolygonF outline;
        std::ranges::transform(columns_.at(side).rim(), std::back_inserter(outline), apexOf);
        figure.regions.push_back({outline, side == 0 ? "Left bin" : "Right bin", side});
    }
    corner_->setFigure(std::move(figure));
}

void BinningsBoard::drawCosts(const Frame& result, const histogram::BinningsJob& job)
{
    const std::vector<double> counts = result.at("resolution/count").toDoubles();
    const auto curve = [&](const char* dataset, const QString& name, int colour, double unit = 1) {
        views::Curve drawn{name, counts, result.at(dataset).toDoubles()};
        std::ranges::transform(drawn.y, drawn.y.begin(), [=](double y) { return y / unit; });
        drawn.style = views::CurveStyle::LineAndMarkers;
        drawn.colour = colour;
        return drawn;
    };
    const views::PlotAxis resolution{"Bins per axis", {}, views::Scale::Log};
    // The two binnings may lie off the curves, which are for even bins in s, q and θ.
    const auto marksOf = [&](const std::string& dataset, double unit = 1) {
        views::Overlays marks;
        for (const bool left : {true, false}) {
            const double count = (left ? job.left : job.right).count;
            const double value = result.at((left ? "left/" : "right/") + dataset).at(0) / unit;
            marks.bands.push_back({Qt::Vertical, {count / 1.03, count * 1.03}, {}, left ? 0 : 1});
            marks.markers.push_back({{count, value}, left ? "Left" : "Right", {-1, -1}});
        }
        return marks;
    };
    noise_->setAxes(resolution, {"Q"});
    noise_->setCurves({curve("resolution/depth", "Depth of the U", 2),
                       curve("resolution/noise", "Noise in a bin", 3)});
    noise_->setOverlays(marksOf("noise"));

    constexpr double kilobyte = 1000;
    const Frame& gpu = result.has("shared_bytes") ? result : recordedRace();
    const double shared = gpu.at("shared_bytes").at(0);
    views::Overlays marks = marksOf("bytes", kilobyte);
    // From right to left, so that its label stands where the curve is low.
    marks.traces.push_back(
        {{{2 * counts.back(), shared / kilobyte}, {counts.front(), shared / kilobyte}},
         "Shared: " + qString(formatBytes(shared))});
    bytes_->setAxes(resolution, {"Size", "kB"});
    bytes_->setCurves({curve("resolution/bytes", "Counters", 2, kilobyte)});
    bytes_->setOverlays(marks);
    bytesPanel_->setTitle("Memory", qString("on " + gpu.attributes["gpu"].textOr("the GPU")));
}

} // namespace trigon::app::lab
