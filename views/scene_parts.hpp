#pragma once

#include "core/array.hpp"
#include "views/camera.hpp"
#include "views/scaling.hpp"

#include <QColor>

#include <array>
#include <variant>
#include <vector>

namespace trigon::views {

/// The labelled box round a scene.
struct SceneAxes {
    Box box;
    std::array<QString, 3> titles; ///< an axis without one gets no ticks either
    /// At positions in the scene, which need not be what the labels say. By default, round values.
    std::array<std::vector<Tick>, 3> ticks;
    /// Grid lines on the three far walls; otherwise the box's twelve edges alone.
    bool grid = true;
};

/// Triangles, lit from the camera. In every part, the colour's alpha is the opacity.
struct Surface {
    std::vector<Vec3f> vertices;
    std::vector<std::array<std::int32_t, 3>> triangles;
    QColor colour;
    /// One for each triangle, in place of `colour`. They stand for values, so they are not shaded.
    std::vector<QRgb> faceColours;
    bool smooth = false; ///< shades across all but sharp edges

    void addQuad(const std::array<Vec3d, 4>& corners);
    void addBox(const Box& box);
};

/// Polylines, hidden by what stands before them.
struct Lines {
    std::vector<std::vector<Vec3d>> paths;
    QColor colour;
    double width = 1.5; ///< pixels
};

/// A few polygons, drawn sharply over everything else.
struct Outlines {
    std::vector<std::vector<Vec3d>> polygons;
    QColor colour;
    double width = 1.5;
    double fillOpacity = 0;
};

/// A few thousand circles at most, drawn over everything else.
struct Rings {
    std::vector<Vec3d> centres;
    std::vector<double> radii; ///< in the scene's units; none is drawn below two pixels
    QColor colour;
};

struct Labels {
    std::vector<std::pair<Vec3d, QString>> texts;
};

using ScenePart = std::variant<Surface, Lines, Outlines, Rings, Labels>;

/// A row of an [n, 3] array of any type.
Vec3d pointAt(const Array& points, std::size_t row);

/// The six faces of a box, each as its corners in order.
std::vector<std::vector<Vec3d>> facesOf(const Box& box);

} // namespace trigon::views
