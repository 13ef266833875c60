#include "views/detail/plot_axes.hpp"

#include "views/detail/painting.hpp"
#include "views/number_text.hpp"
#include "views/theme.hpp"

#include <QPainter>

#include <cmath>

namespace trigon::views {
namespace {

constexpr double tickLength = 4;

bool inWindow(const QPainter& painter)
{
    return painter.device()->devType() == QInternal::Widget;
}

/// In the window, the middle of the pixel, where a line one pixel wide is sharp.
double snapped(const QPainter& painter, double coordinate)
{
    return inWindow(painter) ? std::floor(coordinate) + 0.5 : coordinate;
}

void paintTicks(QPainter& painter, Qt::Orientation direction, const PlotAxis& axis,
                const PlotFrame& frame, const Theme& theme, bool withGrid)
{
    const bool horizontal = direction == Qt::Horizontal;
    const PlotRuler& ruler = horizontal ? frame.x : frame.y;
    const QRectF& area = frame.area;
    const QPointF outward = horizontal ? QPointF(0, 1) : QPointF(-1, 0);
    const double depth = horizontal ? area.height() : area.width();
    QRectF previous;
    for (const Tick& tick :
         ticksAlong(direction, axis, ruler.scaling, std::abs(ruler.end - ruler.start),
                    QFontMetricsF(painter.font()))) {
        const double at = snapped(painter, ruler.pixel(tick.value));
        const QPointF foot = horizontal ? QPointF(at, area.bottom()) : QPointF(area.left(), at);
        const bool major = !tick.label.isEmpty();
        if (withGrid && major) {
            painter.setPen(theme.grid);
            painter.drawLine(foot, foot - depth * outward);
        }
        painter.setPen(major ? theme.mutedText : theme.border);
        painter.drawLine(foot + outward / 2,
                         foot + (major ? tickLength : tickLength - 1) * outward);
        const QPointF anchor = foot + (tickLength + (horizontal ? 1 : 3)) * outward;
        const QRectF box = textBox(painter, anchor, outward, tick.label);
        if (major && !box.intersects(previous)) {
            paintText(painter, anchor, outward, tick.label);
            previous = box.adjusted(-9, 1, 9, -1);
        }
    }
}

} // namespace

std::vector<Tick> ticksAlong(Qt::Orientation direction, const PlotAxis& axis,
                             const Scaling& scaling, double length, const QFontMetricsF& metrics)
{
    if (axis.ticks.empty()) {
        const double room = metrics.height() * (direction == Qt::Horizontal ? 3.4 : 2.0);
        return scaling.ticks(std::min(9, static_cast<int>(length / room)), axis.unit == "deg");
    }
    std::vector<Tick> ticks = axis.ticks;
    std::erase_if(ticks, [&](const Tick& tick) { return !scaling.range().contains(tick.value); });
    return ticks;
}

double leftMargin(const std::vector<Tick>& ticks, const QFontMetricsF& metrics)
{
    double widest = metrics.horizontalAdvance("0.0");
    for (const Tick& tick : ticks) {
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    }
    return std::ceil(metrics.height() + widest + tickLength + 13);
}

double bottomMargin(const QFontMetricsF& metrics)
{
    return std::ceil(2 * metrics.height() + tickLength + 7);
}

void paintPlotAxes(QPainter& painter, const PlotFrame& frame, const PlotAxis& x, const PlotAxis& y,
                   const Theme& theme, bool withGrid)
{
    const QFontMetricsF metrics(painter.font());
    const QRectF& area = frame.area;
    paintTicks(painter, Qt::Horizontal, x, frame, theme, withGrid);
    paintTicks(painter, Qt::Vertical, y, frame, theme, withGrid);
    painter.setPen(theme.border);
    painter.setBrush(Qt::NoBrush);
    // On paper, the frame must meet the ticks at its ends.
    const double out = inWindow(painter) || !withGrid ? 0.5 : 0;
    painter.drawRect(area.adjusted(-out, -out, out, out));

    painter.setPen(theme.text);
    paintText(painter, {area.center().x(), area.bottom() + bottomMargin(metrics) - 4}, {0, -1},
              axisTitle(x.name, x.unit));
    const double margin =
        leftMargin(ticksAlong(Qt::Vertical, y, frame.y.scaling, area.height(), metrics), metrics);
    // A title that is longer than its axis reaches down into the corner beside the x axis's.
    const double top = area.top() - 8;
    const QString title = metrics.elidedText(axisTitle(y.name, y.unit), Qt::ElideRight,
                                             area.bottom() + bottomMargin(metrics) - top);
    paintUprightText(painter,
                     {area.left() - margin + 5 + metrics.height() / 2,
                      std::max(area.center().y(), top + metrics.horizontalAdvance(title) / 2)},
                     title);
}

} // namespace trigon::views
