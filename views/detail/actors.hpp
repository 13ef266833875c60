#pragma once

#include "views/scene_parts.hpp"

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

class vtkActor;

namespace trigon::views {

/// The slow part, with the normals. Any thread may call these.
vtkSmartPointer<vtkPolyData> polyDataOf(const Surface& surface);
vtkSmartPointer<vtkPolyData> polyDataOf(const Lines& lines);

/// Gives an actor its content. It keeps its mapper, and with it the compiled shaders.
void fillActor(vtkActor& actor, const Surface& surface, vtkPolyData* data);
void fillActor(vtkActor& actor, const Lines& lines, vtkPolyData* data, double pixelRatio);

} // namespace trigon::views
