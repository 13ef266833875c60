#pragma once

#include "views/model.hpp"

namespace trigon::app {

/// The content of a VTK XML file. Bins become a rectilinear grid (.vtr) on their physical edges.
/// Anything else becomes polygonal data (.vtp), whose cell array "part" indexes the field "parts".
std::string vtkFileOf(const views::Model& model);

} // namespace trigon::app
