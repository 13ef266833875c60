#include "views/overlays.hpp"

#include "views/detail/painting.hpp"
#include "views/theme.hpp"

#include <QPainter>

#include <cmath>
#include <ranges>

namespace trigon::views {
namespace {

class OverlayPainter {
public:
    OverlayPainter(QPainter& painter, const PlotFrame& frame, const Theme& theme, bool onImage)
        : painter_(painter), frame_(frame), theme_(theme), onImage_(onImage)
    {
    }

    void paint(const Band& band)
    {
        const QColor colour = band.colour ? theme_.seriesColour(*band.colour) : theme_.selection;
        const QLineF low = across(band.orientation, band.range.min);
        const QLineF high = across(band.orientation, band.range.max);
        painter_.fillRect(QRectF(low.p1(), high.p2()).normalized(), withOpacity(colour, 0.14));
        if (band.draggable) {
            painter_.setPen(QPen(colour, 1.5));
            painter_.drawLines({low, high});
        }
        const bool horizontal = band.orientation == Qt::Horizontal;
        const QPointF middle = (low.p1() + high.p1()) / 2;
        label(middle + (horizontal ? QPointF(6, 0) : QPointF(0, 4)),
              horizontal ? QPointF(1, 0) : QPointF(0, 1), band.label);
    }

    void paint(const Guide& guide)
    {
        const QLineF line = across(guide.orientation, guide.value);
        QPainterPath path(line.p1());
        path.lineTo(line.p2());
        stroke(path, Qt::DashLine);
        if (guide.label.isEmpty() || !frame_.area.adjusted(-1, -1, 1, 1).contains(line.p2())) {
            return;
        }
        if (guide.orientation == Qt::Vertical) {
            heads_.push_back({{line.x2(), line.x2()}, guide.label});
        } else {
            label(line.p2() + QPointF(-6, -2), {-1, -1}, guide.label);
        }
    }

    void paint(const Trace& trace)
    {
        QPolygonF pixels;
        std::optional<QPointF> lastVisible;
        for (const QPointF& point : trace.points) {
            const QPointF pixel = frame_.pixel(point);
            if (std::isfinite(pixel.x() + pixel.y())) {
                pixels << pixel;
                lastVisible = frame_.area.contains(pixel) ? pixel : lastVisible;
            }
        }
        QPainterPath path;
        path.addPolygon(pixels);
        stroke(path, Qt::DashLine);
        if (lastVisible) {
            label(*lastVisible + QPointF(-6, -2), {-1, -1}, trace.label);
        }
    }

    void paint(const Marker& marker)
    {
        const QPointF pixel = frame_.pixel(marker.point);
        if (frame_.area.contains(pixel)) {
            QPainterPath path;
            path.addEllipse(pixel, 5, 5);
            stroke(path, Qt::SolidLine);
            const QPointF gap = marker.side.y() == 0 ? 11 * marker.side : 6 * marker.side;
            label(pixel + gap, marker.side, marker.label,
                  marker.side.y() == 0 ? Qt::Horizontal : Qt::Vertical);
        }
    }

    /// Last, so that no line crosses them.
    void paintLabels()
    {
        labelHeads();
        for (const auto& [box, text] : labels_) {
            paintTag(painter_, box.center(), {}, text, theme_);
        }
    }

private:
    /// The upper ends of one or more vertical guides.
    struct Head {
        Range pixels;
        QString label;

        [[nodiscard]] double middle() const { return (pixels.min + pixels.max) / 2; }
    };

    /// Guides too close for a label each share one, which names them from left to right.
    void labelHeads()
    {
        const auto crowd = [metrics = QFontMetricsF(painter_.font())](const Head& a,
                                                                      const Head& b) {
            return b.middle() - a.middle() < metrics.horizontalAdvance(a.label + b.label) / 2 + 9;
        };
        std::ranges::stable_sort(heads_, {}, &Head::middle);
        for (auto left = std::ranges::adjacent_find(heads_, crowd); left != heads_.end();
             left = std::ranges::adjacent_find(heads_, crowd)) {
            const auto right = std::next(left);
            *left = {{left->pixels.min, right->pixels.max}, left->label + ", " + right->label};
            heads_.erase(right);
        }
        for (const Head& head : heads_) {
            label({head.middle(), frame_.area.top() + 2}, {0, 1}, head.label);
        }
    }

    QLineF across(Qt::Orientation orientation, double value) const
    {
        const QRectF& area = frame_.area;
        if (orientation == Qt::Horizontal) {
            return {area.left(), frame_.y.pixel(value), area.right(), frame_.y.pixel(value)};
        }
        return {frame_.x.pixel(value), area.top(), frame_.x.pixel(value), area.bottom()};
    }

    void stroke(const QPainterPath& path, Qt::PenStyle style)
    {
        if (onImage_) {
            painter_.strokePath(path, QPen(withOpacity(Qt::black, 0.3), 2.6));
        }
        painter_.strokePath(path, QPen(onImage_ ? Qt::white : theme_.mutedText, 1.1, style));
    }

    /// Keeps inside the plot, and slides `along` its line past the labels already there.
    void label(QPointF anchor, QPointF direction, const QString& text,
               Qt::Orientation along = Qt::Horizontal)
    {
        if (text.isEmpty()) {
            return;
        }
        const QRectF room = frame_.area.adjusted(5, 2, -5, -2);
        QRectF box = textBox(painter_, anchor, direction, text);
        box.moveLeft(std::max(room.left(), std::min(box.left(), room.right() - box.width())));
        box.moveTop(std::max(room.top(), std::min(box.top(), room.bottom() - box.height())));
        while (std::ranges::any_of(labels_,
                                   [&](auto& other) { return other.first.intersects(box); })) {
            const bool fits = along == Qt::Horizontal && box.left() - 10 >= room.left();
            box.translate(fits ? QPointF(-10, 0) : QPointF(0, -2));
        }
        labels_.emplace_back(box.adjusted(-8, 0, 8, 0), text);
    }

    QPainter& painter_;
    const PlotFrame& frame_;
    const Theme& theme_;
    bool onImage_;
    std::vector<Head> heads_;
    std::vector<std::pair<QRectF, QString>> labels_;
};

} // namespace

void Overlays::paint(QPainter& painter, const PlotFrame& frame, const Theme& theme,
                     bool onImage) const
{
    OverlayPainter each(painter, frame, theme, onImage);
    const auto paintAll = [&](const auto& items) {
        for (const auto& item : items) {
            each.paint(item);
        }
    };
    paintAll(bands);
    paintAll(markers);
    paintAll(guides);
    paintAll(traces);
    each.paintLabels();
}

} // namespace trigon::views
