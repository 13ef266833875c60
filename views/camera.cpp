#include "views/camera.hpp"

#include <QPolygonF>
#include <QtMath>

#include <algorithm>
#include <cmath>

namespace trigon::views {
namespace {

void aim(Camera& camera, const Viewpoint& viewpoint)
{
    const double azimuth = qDegreesToRadians(viewpoint.azimuth);
    const double elevation = qDegreesToRadians(viewpoint.elevation);
    camera.forward = -1.0 * Vec3d{std::cos(elevation) * std::cos(azimuth),
                                  std::cos(elevation) * std::sin(azimuth), std::sin(elevation)};
    camera.right = {-std::sin(azimuth), std::cos(azimuth), 0};
    camera.up = cross(camera.right, camera.forward);
}

} // namespace

double Box::diagonal() const
{
    return std::hypot(max.x - min.x, max.y - min.y, max.z - min.z);
}

Vec3d Box::corner(int index) const
{
    Vec3d point;
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] = (index >> axis) % 2 == 0 ? min[axis] : max[axis];
    }
    return point;
}

Viewpoint viewpointFrom(Vec3d direction)
{
    return {qRadiansToDegrees(std::atan2(direction.y, direction.x)),
            qRadiansToDegrees(std::atan2(direction.z, std::hypot(direction.x, direction.y)))};
}

Camera::Camera(const Box& box, const Viewpoint& home, const Viewpoint& viewpoint,
               const QRectF& room)
    : focus(box.centre()), distance(2.6 * box.diagonal())
{
    aim(*this, home);
    position = focus - distance * forward;
    QPolygonF outline;
    for (int corner = 0; corner < 8; ++corner) {
        outline << project(box.corner(corner));
    }
    const QRectF seen = outline.boundingRect();
    const double fitting = std::min(std::max(room.width(), 20.0) / seen.width(),
                                    std::max(room.height(), 20.0) / seen.height());
    centre = room.center() - fitting * seen.center();

    // Zooming lengthens the lens, so the camera never enters the box.
    focalLength = fitting * viewpoint.zoom;
    aim(*this, viewpoint);
    focus = focus + box.diagonal() * viewpoint.shift;
    position = focus - distance * forward;
}

QPointF Camera::project(Vec3d point) const
{
    const Vec3d offset = point - position;
    return centre +
           focalLength / dot(offset, forward) * QPointF(dot(offset, right), -dot(offset, up));
}

Ray Camera::rayThrough(QPointF pixel) const
{
    const QPointF offset = (pixel - centre) / focalLength;
    const Vec3d direction = forward + offset.x() * right - offset.y() * up;
    return {position, 1 / std::sqrt(dot(direction, direction)) * direction};
}

} // namespace trigon::views
