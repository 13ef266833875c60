#include "views/detail/scene_axes.hpp"

#include "views/detail/painting.hpp"
#include "views/theme.hpp"

#include <QPainter>
#include <QtMath>

#include <cmath>

namespace trigon::views {
namespace {

/// An edge of the box along `axis`, from the corner with this index.
struct Edge {
    int axis;
    int corner;
};

std::vector<Edge> edgesAlong(int axis)
{
    std::vector<Edge> edges;
    for (int corner = 0; corner < 8; ++corner) {
        if ((corner >> axis) % 2 == 0) {
            edges.push_back({axis, corner});
        }
    }
    return edges;
}

Vec3d with(Vec3d point, int axis, double value)
{
    point[axis] = value;
    return point;
}

bool facesCamera(const Box& box, int axis, bool upper, const Camera& camera)
{
    return upper ? camera.position[axis] > box.max[axis] : camera.position[axis] < box.min[axis];
}

/// How many of the two walls that meet at the edge face the camera: 1 on the silhouette.
int nearWalls(const Box& box, Edge edge, const Camera& camera)
{
    int count = 0;
    for (const int axis : {(edge.axis + 1) % 3, (edge.axis + 2) % 3}) {
        count += facesCamera(box, axis, (edge.corner >> axis) % 2 == 1, camera) ? 1 : 0;
    }
    return count;
}

QLineF projected(const Box& box, Edge edge, const Camera& camera)
{
    const Vec3d start = box.corner(edge.corner);
    return {camera.project(start), camera.project(with(start, edge.axis, box.max[edge.axis]))};
}

std::vector<Tick> ticksOf(const SceneAxes& axes, int axis, const Camera& camera)
{
    if (!axes.ticks[axis].empty()) {
        return axes.ticks[axis];
    }
    const Range range{axes.box.min[axis], axes.box.max[axis]};
    const double pixels = range.span() * camera.focalLength / camera.distance;
    return Scaling(Scale::Linear, range).ticks(std::clamp(static_cast<int>(pixels / 30), 3, 6));
}

/// The lowest edge of the silhouette, or for z the leftmost.
std::optional<Edge> labelledEdge(const Box& box, int axis, const Camera& camera)
{
    std::vector<Edge> edges = edgesAlong(axis);
    std::erase_if(edges, [&](Edge edge) { return nearWalls(box, edge, camera) != 1; });
    if (edges.empty()) {
        return std::nullopt;
    }
    return std::ranges::max(edges, {}, [&](Edge edge) {
        const QPointF middle = projected(box, edge, camera).center();
        return axis == 2 ? -middle.x() : middle.y() - 0.01 * middle.x();
    });
}

void paintTitle(QPainter& painter, const QLineF& edge, QPointF anchor, const QString& title)
{
    double angle = qRadiansToDegrees(std::atan(edge.dy() / (edge.dx() + 1e-9)));
    angle = std::abs(angle) > 80 ? -90 : angle;
    if (edge.center().x() > 0) { // long tick labels must not push it out of the view
        anchor.setX(std::max(anchor.x(), painter.fontMetrics().height() / 2.0));
    }
    painter.save();
    painter.translate(anchor);
    painter.rotate(angle);
    paintText(painter, {}, {}, title);
    painter.restore();
}

void paintEdge(QPainter& painter, const SceneAxes& axes, Edge edge, const Camera& camera,
               const Theme& theme, std::vector<QRectF>& taken)
{
    const QLineF line = projected(axes.box, edge, camera);
    QPointF outward = QPointF(-line.dy(), line.dx()) / line.length();
    if (QPointF::dotProduct(outward, line.center() - camera.project(axes.box.centre())) < 0) {
        outward = -outward;
    }
    double depth = 0;
    painter.setPen(theme.mutedText);
    for (const Tick& tick : ticksOf(axes, edge.axis, camera)) {
        const QPointF foot =
            camera.project(with(axes.box.corner(edge.corner), edge.axis, tick.value));
        const QRectF box = textBox(painter, foot + 6 * outward, outward, tick.label);
        painter.drawLine(foot, foot + 3 * outward);
        if (std::ranges::none_of(taken,
                                 [&](const QRectF& other) { return other.intersects(box); })) {
            paintText(painter, box.center(), {}, tick.label);
            taken.push_back(box.adjusted(-4, 1, 4, -1));
            depth = std::max(depth, std::abs(outward.x()) * box.width() +
                                        std::abs(outward.y()) * box.height());
        }
    }
    painter.setPen(theme.text);
    paintTitle(painter, line,
               line.center() + (depth + 9 + painter.fontMetrics().height() / 2.0) * outward,
               axes.titles[edge.axis]);
}

void paintOutlines(QPainter& painter, const Outlines& outlines, const Camera& camera,
                   const Theme& theme)
{
    std::vector<QPolygonF> seen;
    for (const std::vector<Vec3d>& polygon : outlines.polygons) {
        if (std::ranges::all_of(polygon, [&](Vec3d corner) { return camera.isInFront(corner); })) {
            std::ranges::transform(polygon, std::back_inserter(seen.emplace_back()),
                                   [&](Vec3d corner) { return camera.project(corner); });
        }
    }
    const auto paintAll = [&](const QColor& colour, double width, const QBrush& fill) {
        painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(fill);
        std::ranges::for_each(seen, [&](const QPolygonF& each) { painter.drawPolygon(each); });
    };
    // A rim in the background's colour sets them off from whatever lies behind.
    paintAll(withOpacity(theme.surface, 0.55), outlines.width + 2, Qt::NoBrush);
    paintAll(outlines.colour, outlines.width, withOpacity(outlines.colour, outlines.fillOpacity));
}

void paintRings(QPainter& painter, const Rings& rings, const Camera& camera)
{
    painter.setPen(rings.colour);
    painter.setBrush(Qt::NoBrush);
    for (std::size_t index = 0; index < std::min(rings.centres.size(), rings.radii.size());
         ++index) {
        const double depth = dot(rings.centres[index] - camera.position, camera.forward);
        if (depth > 0) {
            const double radius = std::max(2.0, rings.radii[index] * camera.focalLength / depth);
            painter.drawEllipse(camera.project(rings.centres[index]), radius, radius);
        }
    }
}

} // namespace

Lines boxEdges(const SceneAxes& axes, const Camera& camera, const Theme& theme)
{
    Lines lines{{}, blend(theme.border, theme.mutedText, 0.25), 1};
    for (int axis = 0; axis < 3; ++axis) {
        for (const Edge edge : edgesAlong(axis)) {
            if (!axes.grid || nearWalls(axes.box, edge, camera) < 2) {
                const Vec3d start = axes.box.corner(edge.corner);
                lines.paths.push_back({start, with(start, axis, axes.box.max[axis])});
            }
        }
    }
    return lines;
}

Lines wallGrid(const SceneAxes& axes, const Camera& camera, const Theme& theme)
{
    Lines lines{{}, blend(theme.grid, theme.border, 0.3), 1};
    const Box& box = axes.box;
    for (int wall = 0; wall < 6 && axes.grid; ++wall) {
        const int normal = wall / 2;
        if (facesCamera(box, normal, wall % 2 == 1, camera)) {
            continue;
        }
        for (const int axis : {(normal + 1) % 3, (normal + 2) % 3}) {
            const int along = 3 - normal - axis;
            for (const Tick& tick : ticksOf(axes, axis, camera)) {
                const Vec3d start = with(box.corner((wall % 2) << normal), axis, tick.value);
                if (tick.value > box.min[axis] && tick.value < box.max[axis]) {
                    lines.paths.push_back({start, with(start, along, box.max[along])});
                }
            }
        }
    }
    return lines;
}

void paintSceneAxes(QPainter& painter, const SceneAxes& axes, const Camera& camera,
                    const Theme& theme)
{
    std::vector<QRectF> taken;
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<Edge> edge = labelledEdge(axes.box, axis, camera);
        if (edge && !axes.titles[axis].isEmpty() &&
            projected(axes.box, *edge, camera).length() > 24) {
            paintEdge(painter, axes, *edge, camera, theme, taken);
        }
    }
}

void paintScenePart(QPainter& painter, const ScenePart& part, const Camera& camera,
                    const Theme& theme)
{
    if (const auto* outlines = std::get_if<Outlines>(&part)) {
        paintOutlines(painter, *outlines, camera, theme);
    } else if (const auto* rings = std::get_if<Rings>(&part)) {
        paintRings(painter, *rings, camera);
    } else if (const auto* labels = std::get_if<Labels>(&part)) {
        for (const auto& [point, text] : labels->texts) {
            if (camera.isInFront(point)) {
                paintTag(painter, camera.project(point), {}, text, theme);
            }
        }
    }
}

} // namespace trigon::views
