#include "views/corner_view.hpp"

#include "views/detail/painting.hpp"
#include "views/number_text.hpp"

#include <QPainter>
#include <QtMath>

namespace trigon::views {
namespace {

double lengthOf(QPointF step)
{
    return std::hypot(step.x(), step.y());
}

} // namespace

void CornerView::setFigure(CornerFigure figure)
{
    figure_ = std::move(figure);
    update();
}

Table CornerView::table() const
{
    const QString& unit = figure_.unit;
    return Table::of({{"a", unit}, {"b", unit}, {"c", unit}, {"θ", "deg"}},
                     {{figure_.base, lengthOf(figure_.apex),
                       lengthOf(figure_.apex - QPointF(figure_.base, 0)), angle()}});
}

QTransform CornerView::toWidget() const
{
    const QRectF& extent = figure_.extent;
    const QRectF room = QRectF(rect()) - QMarginsF(10, 8, 10, fontMetrics().height() + 12);
    const double scale = std::min(room.width() / extent.width(), room.height() / extent.height());
    return QTransform::fromTranslate(room.center().x(), room.center().y())
        .scale(scale, -scale)
        .translate(-extent.center().x(), -extent.center().y());
}

double CornerView::angle() const
{
    return qRadiansToDegrees(std::atan2(figure_.apex.y(), figure_.apex.x()));
}

void CornerView::paintRegions(QPainter& painter) const
{
    const double line = fontMetrics().height();
    QPointF legend(8, line / 2 + 1);
    bool dashed = false; // so that colour is not the only difference
    for (const auto& [outline, name, colour] : figure_.regions) {
        const QColor ink = colour ? theme().seriesColour(*colour) : theme().mutedText;
        painter.setPen(colour ? QPen(ink, 1.5, dashed ? Qt::DotLine : Qt::SolidLine) : Qt::NoPen);
        painter.setBrush(withOpacity(ink, colour ? 0.25 : 0.1));
        painter.drawPolygon(toWidget().map(outline));
        if (!name.isEmpty()) {
            painter.drawRect(QRectF(legend - QPointF(0, 0.3 * line), QSizeF(0.6, 0.6) * line));
            painter.setPen(theme().text);
            paintText(painter, legend + QPointF(0.9 * line, 0), {1, 0}, name);
            legend.ry() += line;
            dashed = !dashed;
        }
    }
}

void CornerView::paintView(QPainter& painter)
{
    paintRegions(painter);
    const QPolygonF corners = toWidget().map(QPolygonF{{0, 0}, {figure_.base, 0}, figure_.apex});
    painter.setPen(QPen(theme().selection, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(withOpacity(theme().selection, 0.14));
    painter.drawPolygon(corners);
    painter.setPen(QPen(theme().selection, 1.3));
    painter.setBrush(Qt::NoBrush); // a small region must show through
    painter.drawEllipse(corners[1], 6, 6);
    painter.drawEllipse(corners[2], 6, 6);

    painter.setPen(theme().text);
    const QString text = QString("s = %1   q = %2   θ = %3")
                             .arg(quantityText(figure_.base, figure_.unit, 3),
                                  numberText(lengthOf(figure_.apex) / figure_.base, 3),
                                  quantityText(std::round(angle()), "deg"));
    paintText(painter, {width() / 2.0, corners[0].y() + 8}, {0, 1}, text);
    if (!sheet()) {
        painter.setPen(theme().mutedText);
        paintText(painter, {width() - 8.0, 1}, {-1, 1}, "drag a corner");
    }
}

void CornerView::click(QPointF position)
{
    if (!isEmpty()) {
        emit apexMoved(toWidget().inverted().map(position));
    }
}

void CornerView::beginDrag(const Drag& drag)
{
    const double fromBase = lengthOf(drag.start - pixelOf({figure_.base, 0}));
    holdsBase_ = fromBase < 12 && fromBase < lengthOf(drag.start - pixelOf(figure_.apex));
}

void CornerView::moveDrag(const Drag& drag)
{
    if (holdsBase_) {
        emit baseMoved(toWidget().inverted().map(drag.now).x());
    } else {
        click(drag.now);
    }
}

} // namespace trigon::views
