#include "app/tracks/painting.hpp"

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

} // namespace trigon::app::tracks
