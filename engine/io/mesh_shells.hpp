#pragma once

#include "core/mesh.hpp"

#include <vector>

namespace trigon::io {

/// A closed, consistently wound surface over a mesh's vertices.
using Shell = std::vector<Mesh::Triangle>;

struct ShellReport {
    long long flat = 0;
    long long turned = 0;
    long long cavities = 0;
};

/// Replaces the mesh's triangles by those of the shells that have a volume. Each faces outwards,
/// or inwards if it lies wholly inside an odd number of others.
ShellReport assembleShells(Mesh& mesh, std::vector<Shell> shells);

} // namespace trigon::io
