#include "app/tracks/projection_plot.hpp"

#include "app/tracks/legend.hpp"
#include "app/tracks/painting.hpp"

#include <QPainter>

namespace trigon::app::tracks {
namespace {

Display::Projector projectorOf(const views::PlotFrame& frame, ProjectionPlot::Plane plane)
{
    return [frame, transverse = plane == ProjectionPlot::Plane::XY](Vec3d at) {
        return frame.pixel(transverse ? QPointF(at.x, at.y)
                                      : QPointF(at.z, tracking::norm(at.x, at.y)));
    };
}

} // namespace

ProjectionPlot::ProjectionPlot(Display& display, Plane plane) : display_(display), plane_(plane)
{
    const bool transverse = plane == Plane::XY;
    setObjectName(transverse ? "xy" : "rz");
    setAxes({transverse ? "x" : "z", "mm"}, {transverse ? "y" : "r", "mm"});
    setEqualAspect(transverse);
    setPlaceholder("The hits of an event will appear here.");

    connect(&display, &Display::pickChanged, this, [this] { update(); });
    connect(this, &View::themeChanged, this, [this] { display_.setTheme(theme()); });
    connect(this, &View::stepped, this, [this](int, int step) { display_.walkSeeds(step); });
}

Display::Projector ProjectionPlot::projector() const
{
    return projectorOf(frame(), plane_);
}

QString ProjectionPlot::readoutAt(QPointF position) const
{
    return frame().area.contains(position) ? display_.readoutAt(position, projector()) : QString();
}

views::Scaling ProjectionPlot::fit(Qt::Orientation direction, views::Scale /*scale*/) const
{
    const SeededEvent& event = display_.seeded();
    views::Range range{-event.radius, event.radius};
    if (plane_ == Plane::RZ) {
        range = direction == Qt::Horizontal ? views::Range{-event.halfLength, event.halfLength}
                                            : views::Range{0, event.radius};
    }
    return {views::Scale::Linear, range};
}

/// A figure takes its legend with it.
QMarginsF ProjectionPlot::extraMargins() const
{
    return {0, sheet() ? 2.0 * fontMetrics().height() + 2 : 0, 0, 0};
}

void ProjectionPlot::paintMargins(QPainter& painter, const views::PlotFrame& frame)
{
    if (sheet()) {
        const QPointF corner(width() - 2, frame.area.top() - 4);
        paintLegend(painter, display_.stageDrawing(),
                    {QPointF(8, corner.y() - extraMargins().top()), corner}, theme());
    }
}

void ProjectionPlot::paintData(QPainter& painter, const views::PlotFrame& frame)
{
    paintLayers(painter, frame);
    bool whole = picture_.whole;
    if (sheet()) {
        whole = paintDrawing(painter, display_.stageDrawing(), projector(), frame.area);
    } else {
        orderPicture(frame);
        // Until that comes, the last one is stretched to where its corners now lie.
        const auto now = [&](QPointF corner) { return frame.pixel(picture_.frame.point(corner)); };
        const QRectF before({}, picture_.image.deviceIndependentSize());
        if (!before.isEmpty()) {
            painter.drawImage(QRectF(now(before.topLeft()), now(before.bottomRight())),
                              picture_.image);
        }
    }
    if (!whole) {
        painter.setPen(theme().mutedText);
        painter.drawText(frame.area.adjusted(4, 2, -4, -2), Qt::AlignLeft | Qt::AlignBottom,
                         "a sample");
    }
    if (showsSelection()) {
        paintDrawing(painter, display_.pickDrawing(), projector(), frame.area);
    }
}

void ProjectionPlot::click(QPointF position)
{
    display_.pick(display_.hitAt(position, projector()));
}

void ProjectionPlot::paintLayers(QPainter& painter, const views::PlotFrame& frame) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(Qt::NoBrush);
    for (const auto& [layer, r, z] : display_.seeded().shapes) {
        if (plane_ == Plane::RZ) {
            painter.drawLine(frame.pixel({z[0], r[0]}), frame.pixel({z[1], r[1]}));
        } else if (zoom().width() > 0.05) { // closer up, the frame clamps the circle's corners
            painter.drawEllipse(QRectF(frame.pixel({-r[1], r[1]}), frame.pixel({r[1], -r[1]})));
        }
    }
}

void ProjectionPlot::orderPicture(const views::PlotFrame& frame)
{
    const Order order{display_.sharedStageDrawing(), size() * pixelRatio(), zoom()};
    if (std::exchange(ordered_, order) == order) {
        return;
    }
    painting_.run(
        [order, frame, plane = plane_, ratio = pixelRatio()] {
            QImage image(order.pixels, QImage::Format_ARGB32_Premultiplied);
            image.setDevicePixelRatio(ratio);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            painter.setClipRect(frame.area);
            const bool whole =
                paintDrawing(painter, *order.drawing, projectorOf(frame, plane), frame.area);
            painter.end();
            return Picture{image, frame, whole};
        },
        [this](Picture picture) {
            picture_ = std::move(picture);
            update();
        });
}

} // namespace trigon::app::tracks
