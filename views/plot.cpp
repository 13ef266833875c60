#include "views/plot.hpp"

#include "views/detail/display_values.hpp"
#include "views/detail/plot_axes.hpp"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace trigon::views {
namespace {

/// The largest rectangle of this shape in the middle of `room`.
QRectF fitted(const QRectF& room, double width, double height)
{
    QRectF area({}, QSizeF(width, height).scaled(room.size(), Qt::KeepAspectRatio));
    area.moveCenter(room.center());
    return area;
}

PlotRuler rulerOf(const Scaling& scaling, double start, double end, bool inverted)
{
    return {scaling, inverted ? end : start, inverted ? start : end};
}

} // namespace

void Plot::setAxes(const PlotAxis& x, const PlotAxis& y)
{
    if (x.name != x_.name || y.name != y_.name || x.unit != x_.unit || y.unit != y_.unit) {
        zoom_ = {0, 0, 1, 1};
        chosenXScale_.reset();
        chosenYScale_.reset();
    }
    x_ = x;
    y_ = y;
    givenScales_ = {x.scale, y.scale};
    x_.scale = chosenXScale_.value_or(x.scale);
    y_.scale = chosenYScale_.value_or(y.scale);
    update();
}

void Plot::chooseScale(Qt::Orientation direction, Scale scale)
{
    takeDisplay(Value::Table{{direction == Qt::Horizontal ? "x_scale" : "y_scale", nameOf(scale)}});
}

void Plot::noteDisplay(Value& display) const
{
    display.set("zoom", Value::List{zoom_.x(), zoom_.y(), zoom_.width(), zoom_.height()});
    display.set("x_scale", chosenXScale_ ? nameOf(*chosenXScale_) : "auto");
    display.set("y_scale", chosenYScale_ ? nameOf(*chosenYScale_) : "auto");
}

void Plot::takeDisplay(const Value& display)
{
    if (const Value& scale = display["x_scale"]; scale.isText()) {
        chosenXScale_ = scaleNamed(scale);
        x_.scale = chosenXScale_.value_or(givenScales_[0]);
    }
    if (const Value& scale = display["y_scale"]; scale.isText()) {
        chosenYScale_ = scaleNamed(scale);
        y_.scale = chosenYScale_.value_or(givenScales_[1]);
    }
    if (const std::vector<double> zoom = finiteNumbers(display["zoom"]); zoom.size() == 4) {
        changeZoom(
            {zoom[0], zoom[1], std::clamp(zoom[2], 1e-4, 1.0), std::clamp(zoom[3], 1e-4, 1.0)});
    }
    update();
}

void Plot::setOverlays(Overlays overlays)
{
    overlays_ = std::move(overlays);
    update();
}

void Plot::setEqualAspect(bool equal)
{
    equalAspect_ = equal;
    update();
}

void Plot::setZoom(const QRectF& zoom)
{
    zoom_ = zoom;
    update();
}

PlotFrame Plot::frame() const
{
    const auto whole = [this](const PlotAxis& axis, Qt::Orientation direction) {
        return axis.limits ? Scaling(axis.scale, *axis.limits, axis.knee)
                           : fit(direction, axis.scale);
    };
    const Scaling x = whole(x_, Qt::Horizontal).part(zoom_.left(), zoom_.right());
    const Scaling y = whole(y_, Qt::Vertical).part(zoom_.top(), zoom_.bottom());

    const QFontMetricsF metrics(font());
    QRectF room = QRectF(rect()) - QMarginsF(0, 9, 14, bottomMargin(metrics)) - extraMargins();
    room.setLeft(room.left() +
                 leftMargin(ticksAlong(Qt::Vertical, y_, y, room.height(), metrics), metrics));
    if (equalAspect_ && room.isValid()) {
        room = fitted(room, x.range().span(), y.range().span());
    }
    const QRectF area(room.topLeft().toPoint(), room.size().toSize().expandedTo({2, 2}));
    return {area, rulerOf(x, area.left(), area.right(), x_.inverted),
            rulerOf(y, area.bottom(), area.top(), y_.inverted)};
}

void Plot::paintView(QPainter& painter)
{
    const PlotFrame laidOut = frame();
    paintPlotAxes(painter, laidOut, x_, y_, theme(), !isImage());
    paintMargins(painter, laidOut);
    painter.setClipRect(laidOut.area);
    paintData(painter, laidOut);
    if (showsSelection()) {
        overlays_.paint(painter, laidOut, theme(), isImage());
    } else {
        Overlays lasting = overlays_;
        std::erase_if(lasting.bands,
                      [](const Band& band) { return !band.colour || band.draggable; });
        lasting.paint(painter, laidOut, theme(), isImage());
    }
    if (rectangle_) {
        painter.setPen(theme().selection);
        painter.setBrush(withOpacity(theme().selection, 0.2));
        painter.drawRect(*rectangle_);
    }
}

void Plot::click(QPointF position)
{
    const PlotFrame laidOut = frame();
    if (laidOut.area.contains(position)) {
        emit clicked(laidOut.point(position));
    }
}

std::optional<Plot::Grip> Plot::gripAt(QPointF position) const
{
    constexpr double reach = 4;
    const PlotFrame laidOut = frame();
    for (std::size_t index = overlays_.bands.size(); index-- > 0;) {
        const Band& band = overlays_.bands[index];
        const bool horizontal = band.orientation == Qt::Horizontal;
        const PlotRuler& ruler = horizontal ? laidOut.y : laidOut.x;
        const double at = horizontal ? position.y() : position.x();
        const double toMin = std::abs(at - ruler.pixel(band.range.min));
        const double toMax = std::abs(at - ruler.pixel(band.range.max));
        const bool inside = band.range.contains(ruler.value(at));
        if (!band.draggable || !laidOut.area.contains(position) ||
            (!inside && std::min(toMin, toMax) > reach)) {
            continue;
        }
        // All the inside of a thin band moves it; its edges are gripped from outside.
        const bool whole = inside && (std::min(toMin, toMax) > reach || toMin + toMax < 4 * reach);
        return Grip{index, whole || toMin < toMax, whole || toMax <= toMin, band.range};
    }
    return std::nullopt;
}

void Plot::beginDrag(const Drag& drag)
{
    if (drag.modifiers.testFlag(Qt::ShiftModifier)) {
        rectangle_.emplace();
    } else if (drag.button == Qt::LeftButton) {
        grip_ = gripAt(drag.start);
    }
}

void Plot::moveDrag(const Drag& drag)
{
    if (rectangle_) {
        rectangle_ = QRectF(drag.start, drag.now).normalized();
        update();
    } else if (grip_) {
        moveBand(drag);
    } else {
        const PlotFrame laidOut = frame();
        const double right = laidOut.x.share(drag.previous.x()) - laidOut.x.share(drag.now.x());
        const double up = laidOut.y.share(drag.previous.y()) - laidOut.y.share(drag.now.y());
        changeZoom(zoom_.translated(right * zoom_.width(), up * zoom_.height()));
    }
}

void Plot::moveBand(const Drag& drag)
{
    if (grip_->band >= overlays_.bands.size()) {
        return;
    }
    Band& band = overlays_.bands[grip_->band];
    const bool horizontal = band.orientation == Qt::Horizontal;
    const PlotRuler ruler = horizontal ? frame().y : frame().x;
    const auto shareOf = [&](QPointF at) { return ruler.share(horizontal ? at.y() : at.x()); };
    const double shift = std::clamp(shareOf(drag.now), 0.0, 1.0) - shareOf(drag.start);
    const auto moved = [&](double end, bool moves) {
        return moves ? ruler.scaling.value(ruler.scaling.share(end) + shift) : end;
    };
    const double first = moved(grip_->before.min, grip_->movesMin);
    const double second = moved(grip_->before.max, grip_->movesMax);
    const Range range{std::min(first, second), std::max(first, second)};
    band.range = range;
    update();
    emit bandMoved(static_cast<int>(grip_->band), range);
}

void Plot::endDrag(const Drag& drag)
{
    grip_.reset();
    if (std::exchange(rectangle_, std::nullopt)) {
        const QRectF drawn =
            QRectF(frame().point(drag.start), frame().point(drag.now)).normalized();
        update();
        emit rectangleDrawn({drawn.left(), drawn.right()}, {drawn.top(), drawn.bottom()});
    }
}

void Plot::zoomAt(QPointF position, double factor)
{
    const PlotFrame laidOut = frame();
    const QSizeF size = (zoom_.size() / factor).boundedTo({1, 1}).expandedTo({1e-4, 1e-4});
    const QSizeF lost = zoom_.size() - size;
    changeZoom({zoom_.topLeft() + QPointF(laidOut.x.share(position.x()) * lost.width(),
                                          laidOut.y.share(position.y()) * lost.height()),
                size});
}

void Plot::resetView()
{
    changeZoom({0, 0, 1, 1});
}

void Plot::changeZoom(QRectF zoom)
{
    zoom.moveTo(std::clamp(zoom.left(), 0.0, 1 - zoom.width()),
                std::clamp(zoom.top(), 0.0, 1 - zoom.height()));
    setZoom(zoom);
    emit zoomChanged(zoom);
}

void Plot::mouseMoveEvent(QMouseEvent* event)
{
    View::mouseMoveEvent(event);
    if (!hover() || overlays_.bands.empty()) {
        return;
    }
    const std::optional<Grip> grip = gripAt(event->position());
    if (!grip) {
        unsetCursor();
    } else if (grip->movesMin && grip->movesMax) {
        setCursor(Qt::OpenHandCursor);
    } else {
        const bool horizontal = overlays_.bands[grip->band].orientation == Qt::Horizontal;
        setCursor(horizontal ? Qt::SplitVCursor : Qt::SplitHCursor);
    }
}

} // namespace trigon::views
