#pragma once

#include "views/scene_parts.hpp"

class vtkActor;

namespace trigon::views {

/// Gives an actor new content. It keeps its mapper, and with it the compiled shaders.
void fillActor(vtkActor& actor, const Surface& surface);
void fillActor(vtkActor& actor, const Lines& lines, double pixelRatio);

} // namespace trigon::views
