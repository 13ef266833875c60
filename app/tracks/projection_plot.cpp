#include "app/tracks/projection_plot.hpp"

#include "app/tracks/legend.hpp"

#include <QPainter>

namespace trigon::app::tracks {
namespace {

constexpr std::size_t mostSegmentsOfAStroke = 3000;

bool paintStroke(QPainter& painter, const Stroke& stroke, const Display::Projector& project,
                 const QRectF& area)
{
    std::vector<QPolygonF> lines;
    std::size_t segments = 0;
    for (const Path& path : stroke.paths) {
        QPolygonF line(std::ssize(path));
        std::ranges::transform(path, line.begin(), std::cref(project));
        if (line.boundingRect().adjusted(-1, -1, 1, 1).intersects(area)) {
            segments += path.size() - 1;
            lines.push_back(std::move(line));
        }
    }
    QPen pen(stroke.colour, stroke.width, stroke.dashed ? Qt::DashLine : Qt::SolidLine);
    // Qt's quick rasteriser serves only lines of one device pixel.
    pen.setCosmetic(stroke.width == 1 && lines.size() > 1000);
    painter.setPen(pen);
    const std::size_t stride = 1 + segments / mostSegmentsOfAStroke;
    for (std::size_t i = 0; i < lines.size(); i += stride) {
        painter.drawPolyline(lines[i]);
    }
    return stride == 1;
}

void paintDots(QPainter& painter, const Dots& dots, const Display::Projector& project,
               const QRectF& area)
{
    painter.setPen(dots.ring ? QPen(dots.colour, 1.4) : QPen(Qt::NoPen));
    painter.setBrush(dots.ring ? QBrush() : QBrush(dots.colour));
    for (const Vec3d& point : dots.points) {
        QRectF dot(0, 0, dots.size, dots.size);
        dot.moveCenter(project(point));
        if (dot.intersects(area)) {
            dots.size < 3 ? painter.drawRect(dot) : painter.drawEllipse(dot);
        }
    }
}

} // namespace

bool paintDrawing(QPainter& painter, const Drawing& drawing, const Display::Projector& project,
                  const QRectF& area)
{
    bool all = true;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Stroke& stroke : drawing.strokes) {
        all = paintStroke(painter, stroke, project, area) && all;
    }
    for (const Dots& dots : drawing.dots) {
        paintDots(painter, dots, project, area);
    }
    return all;
}

ProjectionPlot::ProjectionPlot(Display& display, Plane plane) : display_(display), plane_(plane)
{
    const bool transverse = plane == Plane::XY;
    setObjectName(transverse ? "xy" : "rz");
    setAxes({transverse ? "x" : "z", "mm"}, {transverse ? "y" : "r", "mm"});
    setEqualAspect(transverse);
    setPlaceholder("The hits of an event will appear here.");
    connect(&display, &Display::stageChanged, this, [this] { picture_ = {}; });
    connect(&display, &Display::pickChanged, this, [this] { update(); });
    connect(this, &View::themeChanged, this, [this] { display_.setTheme(theme()); });
    connect(this, &View::stepped, this, [this](int, int step) { display_.walkSeeds(step); });
}

Display::Projector ProjectionPlot::projector() const
{
    return [laidOut = frame(), plane = plane_](Vec3d at) {
        return laidOut.pixel(plane == Plane::XY ? QPointF(at.x, at.y)
                                                : QPointF(at.z, tracking::norm(at.x, at.y)));
    };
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
    if (sheet()) {
        paintStage(painter, frame);
    } else {
        const QSize pixels = size() * pixelRatio();
        if (picture_.size() != pixels || pictureZoom_ != zoom()) {
            picture_ = QImage(pixels, QImage::Format_ARGB32_Premultiplied);
            picture_.setDevicePixelRatio(pixelRatio());
            picture_.fill(Qt::transparent);
            pictureZoom_ = zoom();
            QPainter onPicture(&picture_);
            onPicture.setFont(font());
            paintStage(onPicture, frame);
        }
        painter.drawImage(0, 0, picture_);
    }
    if (showsSelection()) {
        paintDrawing(painter, display_.pickDrawing(), projector(), frame.area);
    }
}

void ProjectionPlot::click(QPointF position)
{
    display_.pick(display_.hitAt(position, projector()));
}

void ProjectionPlot::paintStage(QPainter& painter, const views::PlotFrame& frame) const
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
    if (!paintDrawing(painter, display_.stageDrawing(), projector(), frame.area)) {
        painter.setPen(theme().mutedText);
        painter.drawText(frame.area.adjusted(4, 2, -4, -2), Qt::AlignLeft | Qt::AlignBottom,
                         "a sample");
    }
}

} // namespace trigon::app::tracks
