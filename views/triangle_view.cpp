#include "views/triangle_view.hpp"

#include "views/detail/painting.hpp"
#include "views/number_text.hpp"
#include "views/scaling.hpp"

#include <QPainter>
#include <QtMath>

#include <cmath>

namespace trigon::views {
namespace {

double openingAngle(const Sides& sides)
{
    const auto [a, b, c] = sides;
    return a * b > 0 ? std::acos(std::clamp((a * a + b * b - c * c) / (2 * a * b), -1.0, 1.0)) : 0;
}

/// With y downwards, as on the screen.
QPolygonF cornersOf(const Sides& sides)
{
    const double angle = openingAngle(sides);
    return {{0, 0}, {sides[0], 0}, {sides[1] * std::cos(angle), -sides[1] * std::sin(angle)}};
}

} // namespace

void TriangleView::setFigure(std::optional<TriangleFigure> figure)
{
    figure_ = std::move(figure);
    update();
}

QTransform TriangleView::toWidget() const
{
    QPolygonF all = cornersOf(figure_->sides);
    for (const Sides& sides : figure_->spread) {
        all << cornersOf(sides);
    }
    const QRectF extent = all.boundingRect();
    const double line = fontMetrics().height();
    const QRectF room = QRectF(rect()) - QMarginsF(2 * line, line, 2 * line, 3 * line);
    const double longest = std::max({extent.width(), extent.height(), 1e-300});
    const double scale = std::min(room.width() / std::max(extent.width(), longest / 10),
                                  room.height() / std::max(extent.height(), longest / 10));
    return QTransform::fromTranslate(room.center().x(), room.center().y())
        .scale(scale, scale)
        .translate(-extent.center().x(), -extent.center().y());
}

QPolygonF TriangleView::corners() const
{
    return figure_ ? toWidget().map(cornersOf(figure_->sides)) : QPolygonF();
}

Table TriangleView::table() const
{
    const auto rowOf = [](const QString& name, const Sides& sides) {
        return std::vector<Entry>{name, sides[0], sides[1], sides[2],
                                  qRadiansToDegrees(openingAngle(sides))};
    };
    std::vector<std::vector<Entry>> rows{rowOf("shown", figure_->sides)};
    for (const Sides& sides : figure_->spread) {
        rows.push_back(rowOf("spread", sides));
    }
    const auto& [first, second, third] = figure_->sideNames;
    const QString& unit = figure_->unit;
    const QString angle = figure_->angleName.isEmpty() ? "angle" : figure_->angleName;
    return Table::of(
        {{"triangle", {}}, {first, unit}, {second, unit}, {third, unit}, {angle, "deg"}},
        std::move(rows));
}

void TriangleView::paintView(QPainter& painter)
{
    const QTransform transform = toWidget();
    for (const Sides& sides : figure_->spread) {
        const QPolygonF shape = transform.map(cornersOf(sides));
        painter.setPen(withOpacity(theme().accent, 0.13));
        painter.setBrush(Qt::NoBrush);
        painter.drawPolygon(shape);
        painter.setPen(Qt::NoPen);
        painter.setBrush(withOpacity(theme().accent, 0.5));
        painter.drawEllipse(shape[1], 1.4, 1.4);
        painter.drawEllipse(shape[2], 1.4, 1.4);
    }
    const QPolygonF shape = corners();
    painter.setPen(QPen(theme().selection, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(withOpacity(theme().selection, 0.16));
    painter.drawPolygon(shape);
    painter.setPen(QPen(theme().surface, 1));
    painter.setBrush(theme().selection);
    for (const QPointF& corner : shape) {
        painter.drawEllipse(corner, 4, 4);
    }
    paintLabels(painter);
    paintRuler(painter);
}

void TriangleView::paintLabels(QPainter& painter) const
{
    const QPolygonF shape = corners();
    // Clockwise on the screen, so that each side's left is outside even if the triangle is flat.
    const std::array<QLineF, 3> sides{
        {{shape[1], shape[0]}, {shape[0], shape[2]}, {shape[2], shape[1]}}};
    std::vector<QRectF> taken;
    const auto label = [&](QPointF anchor, QPointF outward, const QString& text) {
        QRectF box = textBox(painter, anchor, outward, text);
        box.moveLeft(std::max(4.0, std::min(box.left(), width() - 4 - box.width())));
        while (std::ranges::any_of(taken,
                                   [&](const QRectF& other) { return other.intersects(box); })) {
            box.translate(0, outward.y() < 0 ? -2 : 2);
        }
        taken.push_back(box.adjusted(-6, 0, 6, 0));
        paintTag(painter, box.center(), {}, text, theme());
    };
    for (std::size_t side = 0; side < 3; ++side) {
        const QLineF& line = sides[side];
        const QPointF outward = QPointF(line.dy(), -line.dx()) / std::max(line.length(), 1e-9);
        label(line.center() + 7 * outward, outward,
              figure_->sideNames[side] + " = " + numberText(figure_->sides[side], 3));
    }
    if (!figure_->angleName.isEmpty()) {
        const double degrees = qRadiansToDegrees(openingAngle(figure_->sides));
        const double radius = std::min({20.0, 0.6 * sides[0].length(), 0.6 * sides[1].length()});
        painter.setPen(QPen(theme().text, 1.2));
        painter.drawArc(QRectF(shape[0] - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)),
                        0, static_cast<int>(16 * degrees));
        label(shape[0] + QPointF(-5, 7), {-1, 1},
              figure_->angleName + " = " + quantityText(degrees, "deg", 3));
    }
}

void TriangleView::paintRuler(QPainter& painter) const
{
    const double scale = toWidget().m11();
    const double length = Scaling(Scale::Linear, {0, 0.5 * width() / scale}).ticks(4)[1].value;
    const QPointF start(12.5, height() - 11.5);
    const QPointF end = start + QPointF(std::round(length * scale), 0);
    const QPointF serif(0, 3);
    painter.setPen(theme().mutedText);
    painter.drawLines({QLineF(start, end), QLineF(start - serif, start + serif),
                       QLineF(end - serif, end + serif)});
    paintText(painter, end + QPointF(6, 0), {1, 0}, quantityText(length, figure_->unit));
}

} // namespace trigon::views
