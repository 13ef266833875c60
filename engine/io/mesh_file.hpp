#pragma once

#include "core/mesh.hpp"
#include "core/sink.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace trigon::io {

/// The closed, outward-facing surface in a file, in the file's units.
struct MeshFile {
    Mesh mesh;                            ///< empty for a HipGISAXS table
    std::vector<SurfaceElement> elements; ///< of such a table
    std::vector<std::string> repairs;     ///< what was done to it, a phrase each

    [[nodiscard]] std::size_t bytes() const;
};

/// By the name's ending: STL, OBJ, PLY or .hd5. Other HDF5 endings may hold anything.
bool isMeshFile(const std::filesystem::path& file);

/// Reads and repairs STL, OBJ, PLY or a HipGISAXS table. Refuses a surface that is not closed.
MeshFile readMesh(const std::filesystem::path& file, Sink* sink = nullptr);

} // namespace trigon::io
