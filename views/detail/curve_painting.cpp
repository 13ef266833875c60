#include "views/detail/curve_painting.hpp"

#include "views/theme.hpp"

#include <QPainter>

#include <numbers>

namespace trigon::views {
namespace {

constexpr std::size_t longCurve = 400;

bool shows(const PlotRuler& ruler, double value)
{
    return std::isfinite(value) && (ruler.scaling.scale() != Scale::Log || value > 0);
}

bool hasMarkers(const Curve& curve)
{
    return curve.style == CurveStyle::Markers || curve.style == CurveStyle::LineAndMarkers;
}

QPen penOf(const Curve& curve, const Theme& theme)
{
    const QColor colour = theme.seriesColour(*curve.colour);
    // Qt strokes wide lines far more slowly than hairlines, which long curves would feel.
    const double width = curve.faint || curve.x.size() > longCurve ? 1 : 1.8;
    const Qt::PenStyle line = curve.style == CurveStyle::Dashed ? Qt::DashLine : Qt::SolidLine;
    return {withOpacity(colour, curve.faint ? 0.3 : 1), width,
            curve.style == CurveStyle::Markers ? Qt::NoPen : line, Qt::RoundCap, Qt::RoundJoin};
}

/// Circles, squares, triangles and diamonds, so that colour is not the only difference.
void paintMarker(QPainter& painter, QPointF at, const Curve& curve, const Theme& theme)
{
    const int series = *curve.colour;
    if (curve.x.size() > (curve.style == CurveStyle::Markers ? longCurve / 3 : longCurve)) {
        painter.fillRect(QRectF(at - QPointF(1, 1), QSizeF(2, 2)), theme.seriesColour(series));
        return;
    }
    constexpr std::array<std::pair<int, double>, 4> shapes{{{16, 0}, {4, 0.5}, {3, 0}, {4, 0}}};
    const auto [corners, turn] = shapes.at(static_cast<std::size_t>(series) % shapes.size());
    const double radius = corners > 4 ? 3.4 : 4.3;
    QPolygonF outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (corner + turn) / corners;
        outline << at + radius * QPointF(std::sin(angle), -std::cos(angle));
    }
    painter.setPen(QPen(theme.surface, 0.8));
    painter.setBrush(theme.seriesColour(series));
    painter.drawPolygon(outline);
}

/// The unbroken stretches of its line.
std::vector<QPolygonF> runsOf(const Curve& curve, const PlotFrame& frame)
{
    const bool steps = curve.style == CurveStyle::Steps || curve.style == CurveStyle::Bars;
    std::vector<QPolygonF> runs(1);
    for (std::size_t index = 0; index < curve.x.size(); ++index) {
        const std::optional<QPointF> pixel = pixelOf(curve, index, frame);
        QPolygonF& run = runs.back();
        if (!pixel) {
            runs.emplace_back();
        } else if (steps && !curve.edges.empty()) {
            run << QPointF(frame.x.pixel(curve.edges[index]), pixel->y())
                << QPointF(frame.x.pixel(curve.edges[index + 1]), pixel->y());
        } else if (steps && !run.empty()) {
            const QPointF middle((run.back().x() + pixel->x()) / 2, run.back().y());
            run << middle << QPointF(middle.x(), pixel->y()) << *pixel;
        } else {
            run << *pixel;
        }
    }
    std::erase(runs, QPolygonF());
    return runs;
}

void paintLine(QPainter& painter, const Curve& curve, const PlotFrame& frame, const Theme& theme)
{
    for (const QPolygonF& run : runsOf(curve, frame)) {
        if (curve.style == CurveStyle::Bars && curve.x.size() <= longCurve) {
            const double floor = frame.y.pixel(0);
            painter.setPen(Qt::NoPen);
            painter.setBrush(withOpacity(theme.seriesColour(*curve.colour), 0.16));
            painter.drawPolygon(QPolygonF(run) << QPointF(run.back().x(), floor)
                                               << QPointF(run.front().x(), floor));
        }
        painter.setPen(penOf(curve, theme));
        painter.drawPolyline(run);
    }
}

} // namespace

std::optional<QPointF> pixelOf(const Curve& curve, std::size_t index, const PlotFrame& frame)
{
    if (!shows(frame.x, curve.x[index]) || !shows(frame.y, curve.y[index])) {
        return std::nullopt;
    }
    return frame.pixel({curve.x[index], curve.y[index]});
}

void paintCurve(QPainter& painter, const Curve& curve, const PlotFrame& frame, const Theme& theme)
{
    paintLine(painter, curve, frame, theme);
    for (std::size_t index = 0; index < curve.x.size(); ++index) {
        const std::optional<QPointF> pixel = pixelOf(curve, index, frame);
        if (pixel && index < curve.errors.size() && std::isfinite(curve.errors[index])) {
            const double x = pixel->x();
            const double low = frame.y.pixel(curve.y[index] - curve.errors[index]);
            const double high = frame.y.pixel(curve.y[index] + curve.errors[index]);
            painter.setPen(withOpacity(theme.seriesColour(*curve.colour), 0.85));
            painter.drawLines({QLineF(x, low, x, high), QLineF(x - 2.5, low, x + 2.5, low),
                               QLineF(x - 2.5, high, x + 2.5, high)});
        }
        if (pixel && hasMarkers(curve)) {
            paintMarker(painter, *pixel, curve, theme);
        }
    }
}

void paintSample(QPainter& painter, const Curve& curve, const QLineF& line, const Theme& theme)
{
    painter.setPen(penOf(curve, theme));
    painter.drawLine(line);
    if (hasMarkers(curve)) {
        paintMarker(painter, line.center(), {.colour = curve.colour}, theme); // never as a mere dot
    }
}

} // namespace trigon::views
