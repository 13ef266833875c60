#pragma once

#include "core/array.hpp"

#include <filesystem>

namespace trigon::io {

Array readTiff(const std::filesystem::path& file);
void writeTiff(const std::filesystem::path& file, const Array& image);

} // namespace trigon::io
