#pragma once

#include "core/vec3.hpp"

#include <QRectF>

namespace trigon::views {

struct Box {
    Vec3d min;
    Vec3d max{1, 1, 1};

    [[nodiscard]] Vec3d centre() const { return 0.5 * (min + max); }
    [[nodiscard]] double diagonal() const;
    /// As that of points in a plane of constant z.
    [[nodiscard]] bool isFlat() const { return max.z - min.z < diagonal() / 500; }
    /// Bit `axis` of `index` chooses the upper end along that axis.
    [[nodiscard]] Vec3d corner(int index) const;
    bool operator==(const Box&) const = default;
};

/// How a scene is seen, whatever its size. The camera turns about z, which stays upright.
struct Viewpoint {
    double azimuth = -58; ///< degrees from +x towards +y, of the camera's position
    double elevation = 22;
    double zoom = 1;
    Vec3d shift; ///< of the point looked at from the box's centre, in diagonals

    bool operator==(const Viewpoint&) const = default;
};

/// That of a camera which stands in this direction from the box.
Viewpoint viewpointFrom(Vec3d direction);

struct Ray {
    Vec3d origin;
    Vec3d direction; ///< of unit length
};

/// A perspective projection onto a widget's logical pixels. VTK, the labels and picking all take
/// their geometry from here, so that they agree on screens of any density.
struct Camera {
    /// Stands so far off that from `home` the box just fills `room`, a part of the widget.
    Camera(const Box& box, const Viewpoint& home, const Viewpoint& viewpoint, const QRectF& room);

    [[nodiscard]] QPointF project(Vec3d point) const;
    [[nodiscard]] Ray rayThrough(QPointF pixel) const;
    [[nodiscard]] bool isInFront(Vec3d point) const { return dot(point - position, forward) > 0; }

    Vec3d focus;
    Vec3d position;
    Vec3d right;
    Vec3d up;
    Vec3d forward;
    QPointF centre;         ///< the pixel of `focus`
    double focalLength = 1; ///< in pixels
    double distance = 1;    ///< from `position` to `focus`
};

} // namespace trigon::views
