#include "views/detail/colour_histogram.hpp"

#include "views/detail/painting.hpp"
#include "views/detail/plot_axes.hpp"
#include "views/number_text.hpp"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace trigon::views {
namespace {

constexpr int bins = 96;
constexpr int limitHandles = 2;
constexpr double barHeight = 12;

} // namespace

ColourHistogram::ColourHistogram(View& view) : view_(view)
{
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName("Limits and opacity");
    setToolTip("Space picks the next handle, and the arrows move it.\n"
               "Insert adds an opacity handle, and Delete removes it.");
}

void ColourHistogram::refresh()
{
    if (!dragging_) {
        const Array& values = view_.colourValues();
        const ColourStyle& style = view_.colourStyle();
        Range whole = ColourScale({.scale = style.scale, .decades = 1.5 * style.decades}, values)
                          .scaling()
                          .range();
        whole.include(view_.colourScale().scaling().range().min, style.scale);
        whole.include(view_.colourScale().scaling().range().max, style.scale);
        axis_ = Scaling(style.scale, whole).part(-0.04, 1.04);
        counts_.assign(bins, 0);
        const std::size_t stride = values.size() > 200'000 ? 17 : 1;
        for (std::size_t index = 0; index < values.size(); index += stride) {
            if (const double share = axis_.share(values.at(index)); share >= 0 && share < 1) {
                ++counts_[static_cast<std::size_t>(share * bins)];
            }
        }
    }
    select(selected_);
}

QRectF ColourHistogram::area() const
{
    return QRectF(rect()) - QMarginsF(14, 12, 14, barHeight + 14 + fontMetrics().height());
}

PlotRuler ColourHistogram::ruler() const
{
    return {axis_, area().left(), area().right()};
}

ColourStyle ColourHistogram::editedStyle() const
{
    ColourStyle style = view_.colourStyle();
    if (style.opacity.empty()) {
        style.opacity = {{0, 1}, {1, 1}};
    }
    return style;
}

std::vector<QPointF> ColourHistogram::handles() const
{
    const Scaling& scaling = view_.colourScale().scaling();
    std::vector<QPointF> places;
    for (const double limit : {scaling.range().min, scaling.range().max}) {
        places.emplace_back(ruler().pixel(limit), area().bottom() + barHeight + 6);
    }
    for (const QPointF& handle : editedStyle().opacity) {
        places.emplace_back(ruler().pixel(scaling.value(handle.x())),
                            area().bottom() - handle.y() * area().height());
    }
    return places;
}

std::optional<int> ColourHistogram::handleAt(QPointF position) const
{
    const std::vector<QPointF> places = handles();
    const auto distance = [position](QPointF place) { return QLineF(place, position).length(); };
    const auto nearest = std::ranges::min_element(places, {}, distance);
    return distance(*nearest) < 11 ? std::optional<int>(nearest - places.begin()) : std::nullopt;
}

QPointF ColourHistogram::opacityAt(QPointF position) const
{
    return {view_.colourScale().share(ruler().value(position.x())),
            std::clamp((area().bottom() - position.y()) / area().height(), 0.0, 1.0)};
}

void ColourHistogram::moveHandle(QPointF position)
{
    ColourStyle style = view_.colourStyle();
    if (selected_ < limitHandles) {
        const double other = handles().at(1 - selected_).x();
        const double x = std::clamp(position.x(), area().left(), area().right());
        style.limits = view_.colourScale().scaling().range();
        (selected_ == 0 ? style.limits->min : style.limits->max) =
            ruler().value(selected_ == 0 ? std::min(x, other - 2) : std::max(x, other + 2));
    } else {
        style = editedStyle();
        const auto handle = style.opacity.begin() + (selected_ - limitHandles);
        const double least = handle == style.opacity.begin() ? 0 : std::prev(handle)->x();
        const double most = std::next(handle) == style.opacity.end() ? 1 : std::next(handle)->x();
        *handle = {std::clamp(opacityAt(position).x(), least, most), opacityAt(position).y()};
    }
    view_.chooseColourStyle(style);
    select(selected_);
}

void ColourHistogram::addHandle(QPointF position)
{
    ColourStyle style = editedStyle();
    const QPointF handle = opacityAt(position);
    const auto added = style.opacity.insert(
        std::ranges::upper_bound(style.opacity, handle.x(), {}, &QPointF::x), handle);
    view_.chooseColourStyle(style);
    select(limitHandles + static_cast<int>(added - style.opacity.begin()));
}

void ColourHistogram::removeHandle()
{
    if (ColourStyle style = editedStyle(); selected_ >= limitHandles && style.opacity.size() > 2) {
        style.opacity.erase(style.opacity.begin() + (selected_ - limitHandles));
        view_.chooseColourStyle(style);
        select(selected_);
    }
}

void ColourHistogram::select(int handle)
{
    const std::vector<QPointF> places = handles();
    selected_ = std::min(handle, static_cast<int>(places.size()) - 1);
    const QPointF place = places.at(selected_);
    const QString what = selected_ < limitHandles
                             ? QString(selected_ == 0 ? "Lower limit" : "Upper limit")
                             : QString("Opacity %1%").arg(std::lround(100 * opacityAt(place).y()));
    setAccessibleDescription(what + " at " + numberText(ruler().value(place.x())) + ". " +
                             toolTip());
    update();
}

void ColourHistogram::paintValues(QPainter& painter) const
{
    const Theme& theme = themeOf(*this);
    const ColourScale& colours = view_.colourScale();
    const QRectF room = area();
    QLinearGradient gradient(room.topLeft(), room.topRight());
    QPolygonF outline{room.bottomLeft()};
    const double tallest = std::log1p(std::max(1, std::ranges::max(counts_)));
    for (int bin = 0; bin < bins; ++bin) {
        const double middle = (bin + 0.5) / bins;
        gradient.setColorAt(
            middle, colours.colourOn(theme.surface.rgb(), colours.share(axis_.value(middle))));
        const double top =
            room.bottom() - 0.92 * room.height() * std::log1p(counts_[bin]) / tallest;
        for (const int edge : {bin, bin + 1}) {
            outline << QPointF(room.left() + room.width() * edge / bins, top);
        }
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(blend(theme.surface, theme.mutedText, 0.4));
    painter.drawPolygon(outline << room.bottomRight());
    painter.fillRect(QRectF(room.left(), room.bottom() + 1, room.width(), barHeight), gradient);

    painter.setPen(theme.mutedText);
    for (const Tick& tick :
         ticksAlong(Qt::Horizontal, {}, axis_, 0.8 * room.width(), QFontMetricsF(font()))) {
        paintText(painter, {ruler().pixel(tick.value), height() - 2.0}, {0, -1}, tick.label);
    }
}

void ColourHistogram::paintHandles(QPainter& painter) const
{
    const Theme& theme = themeOf(*this);
    const std::vector<QPointF> places = handles();
    QPolygonF curve(QList<QPointF>(places.begin() + limitHandles, places.end()));
    curve.prepend({area().left(), curve.front().y()});
    curve.append({area().right(), curve.back().y()});
    painter.setPen(QPen(theme.accent, 1.6));
    painter.drawPolyline(curve);
    for (int handle = 0; const QPointF& place : places) {
        const QColor colour = handle < limitHandles ? theme.text : theme.accent;
        painter.setBrush(handle == selected_ && hasFocus() ? colour : theme.surface);
        painter.setPen(QPen(colour, 1.6));
        if (handle++ >= limitHandles) {
            painter.drawEllipse(place, 5, 5);
        } else {
            painter.drawPolygon(
                QPolygonF{place + QPointF(0, -5), place + QPointF(6, 5), place + QPointF(-6, 5)});
            painter.setPen(QPen(colour, 1, Qt::DashLine));
            painter.drawLine(place + QPointF(0, -5), QPointF(place.x(), area().top()));
        }
    }
}

void ColourHistogram::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = themeOf(*this);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? theme.accent : theme.border);
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    paintValues(painter);
    paintHandles(painter);
}

void ColourHistogram::mousePressEvent(QMouseEvent* event)
{
    const std::optional<int> handle = handleAt(event->position());
    dragging_ = handle.has_value();
    select(handle.value_or(selected_));
}

void ColourHistogram::mouseMoveEvent(QMouseEvent* event)
{
    if (dragging_) {
        moveHandle(event->position());
    }
}

void ColourHistogram::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    dragging_ = false;
    refresh();
}

void ColourHistogram::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const std::optional<int> handle = handleAt(event->position())) {
        select(*handle);
        removeHandle();
    } else {
        addHandle(event->position());
    }
}

void ColourHistogram::keyPressEvent(QKeyEvent* event)
{
    const std::vector<QPointF> places = handles();
    const int count = static_cast<int>(places.size());
    const int key = event->key();
    if (key >= Qt::Key_Left && key <= Qt::Key_Down) {
        const double rise = area().height() / 20;
        const std::array<QPointF, 4> moves{{{-5, 0}, {0, -rise}, {5, 0}, {0, rise}}};
        moveHandle(places.at(selected_) + moves.at(key - Qt::Key_Left));
    } else if (key == Qt::Key_Space) {
        select((selected_ + 1) % count);
    } else if (key == Qt::Key_Insert) {
        const int before = std::max(limitHandles, std::min(selected_, count - 2));
        addHandle((places.at(before) + places.at(std::min(before + 1, count - 1))) / 2);
    } else if (key == Qt::Key_Delete) {
        removeHandle();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace trigon::views
