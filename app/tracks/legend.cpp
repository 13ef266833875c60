#include "app/tracks/legend.hpp"

#include "app/tracks/painting.hpp"

#include <QPainter>

namespace trigon::app::tracks {
namespace {

class Legend : public QWidget {
public:
    explicit Legend(Display& display) : display_(display)
    {
        setAccessibleName("Legend");
        setFixedHeight(fontMetrics().height() + 6);
        connect(&display, &Display::pickChanged, this, [this] { update(); });
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        QRectF room = rect().adjusted(8, 2, 0, 0);
        for (const Drawing* drawing : {&display_.stageDrawing(), &display_.pickDrawing()}) {
            room = paintLegend(painter, *drawing, room, views::themeOf(*this));
        }
    }

private:
    Display& display_;
};

} // namespace

QRectF paintLegend(QPainter& painter, const Drawing& drawing, QRectF room,
                   const views::Theme& theme)
{
    constexpr double sampleWidth = 16;
    const QFontMetricsF metrics(painter.font());
    const double left = room.left();
    // Each sample is a drawing of its own, from x = 0 to 1.
    const auto project = [&](Vec3d at) {
        return room.topLeft() + QPointF(at.x * sampleWidth, metrics.height() / 2);
    };
    const auto entry = [&](const QString& name, const Drawing& sample) {
        const double width = sampleWidth + 5 + metrics.horizontalAdvance(name);
        if (!name.isEmpty() && width > room.width() && room.height() >= 2 * metrics.height()) {
            room.setTopLeft({left, room.top() + metrics.height()});
        }
        if (!name.isEmpty() && width <= room.width()) {
            paintDrawing(painter, sample, project, room);
            painter.setPen(theme.mutedText);
            painter.drawText(room.topLeft() + QPointF(sampleWidth + 5, metrics.ascent()), name);
            room.setLeft(room.left() + width + 14);
        }
    };
    for (const Stroke& stroke : drawing.strokes) {
        const QColor opaque = stroke.colour.rgb();
        entry(stroke.name,
              {{{{}, opaque, stroke.width + 0.5, stroke.dashed, {{{0, 0, 0}, {1, 0, 0}}}}}});
    }
    for (const Dots& dots : drawing.dots) {
        entry(dots.name,
              {{}, {{{}, dots.colour, std::max(dots.size, 6.0), dots.ring, {{0.6, 0, 0}}}}});
    }
    return room;
}

QWidget* makeLegend(Display& display)
{
    return new Legend(display);
}

} // namespace trigon::app::tracks
