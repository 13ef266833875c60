#pragma once

#include "core/mesh.hpp"

#include <functional>
#include <string>
#include <vector>

namespace trigon::io {

/// Makes a soup of triangles the surface of a solid: welds vertices, makes the winding
/// consistent, and turns shells outwards, or inwards if they bound a cavity. Returns a phrase for
/// each repair. Refuses a surface that is not closed, or that encloses nothing. `progress` hears of
/// the finished share, and may throw to stop it.
std::vector<std::string> repairMesh(Mesh& mesh, const std::function<void(double)>& progress);

} // namespace trigon::io
