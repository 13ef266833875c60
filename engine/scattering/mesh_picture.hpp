#pragma once

#include "core/frame.hpp"
#include "io/mesh_file.hpp"

namespace trigon::scattering {

/// `vertices` and `triangles`, no more than a view can turn smoothly, in the file's units. The
/// attributes `triangle_count` and `repairs` describe the file itself.
Frame meshPicture(const io::MeshFile& file);

} // namespace trigon::scattering
