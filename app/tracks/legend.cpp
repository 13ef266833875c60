#include "app/tracks/legend.hpp"

#include "app/tracks/projection_plot.hpp"

#include <QPainter>

namespace trigon::app::tracks {
namespace {

constexpr double sampleWidth = 16;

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
        QRectF room = rect().adjusted(8, 0, 0, 0);
        // Each sample is a drawing of its own, from x = 0 to 1.
        const auto project = [&](Vec3d at) {
            return QPointF(room.left() + at.x * sampleWidth, room.center().y());
        };
        const auto entry = [&](const QString& name, const Drawing& sample) {
            const double width = sampleWidth + 5 + fontMetrics().horizontalAdvance(name);
            if (!name.isEmpty() && width <= room.width()) {
                paintDrawing(painter, sample, project, room);
                painter.setPen(views::themeOf(*this).mutedText);
                painter.drawText(room.adjusted(sampleWidth + 5, 0, 0, 0), Qt::AlignVCenter, name);
                room.setLeft(room.left() + width + 14);
            }
        };
        for (const Drawing* drawing : {&display_.stageDrawing(), &display_.pickDrawing()}) {
            for (const Stroke& stroke : drawing->strokes) {
                const QColor colour = stroke.colour.rgb();
                entry(
                    stroke.name,
                    {{{{}, colour, stroke.width + 0.5, stroke.dashed, {{{0, 0, 0}, {1, 0, 0}}}}}});
            }
            for (const Dots& dots : drawing->dots) {
                const double size = std::max(dots.size, 6.0);
                entry(dots.name, {{}, {{{}, dots.colour, size, dots.ring, {{0.6, 0, 0}}}}});
            }
        }
    }

private:
    Display& display_;
};

} // namespace

QWidget* makeLegend(Display& display)
{
    return new Legend(display);
}

} // namespace trigon::app::tracks
