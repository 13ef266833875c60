#pragma once

#include "views/scene_parts.hpp"

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

class vtkActor;

namespace trigon::views {

/// Gives an actor new content. It keeps its mapper, and with it the compiled shaders.
/// The slow part, with the normals. Any thread may call it.
vtkSmartPointer<vtkPolyData> polyDataOf(const Surface& surface);
void fillActor(vtkActor& actor, const Surface& surface, vtkPolyData* data);
void fillActor(vtkActor& actor, const Lines& lines, double pixelRatio);

} // namespace trigon::views
