#pragma once

#include "views/scene_parts.hpp"

class QPainter;

namespace trigon::views {

struct Theme;

/// The edges of the box and the grid on its far walls, as seen by this camera.
Lines boxEdges(const SceneAxes& axes, const Camera& camera, const Theme& theme);
Lines wallGrid(const SceneAxes& axes, const Camera& camera, const Theme& theme);

/// Ticks and titles along the edges of the box's silhouette, where they cover no data.
void paintSceneAxes(QPainter& painter, const SceneAxes& axes, const Camera& camera,
                    const Theme& theme);

/// Paints the parts that VTK does not draw.
void paintScenePart(QPainter& painter, const ScenePart& part, const Camera& camera,
                    const Theme& theme);

} // namespace trigon::views
