#pragma once

#include <string>
#include <string_view>

namespace trigon::io {

/// The bytes of an STL, OBJ or PLY file in the strict form that Assimp reads; `format` is ".stl",
/// ".obj" or ".ply". Text may come in any encoding, letter case and indentation. Throws an
/// `InputError` with the line of a coordinate that is no number, which Assimp might skip or
/// misread.
std::string tidyMesh(std::string content, std::string_view format);

} // namespace trigon::io
