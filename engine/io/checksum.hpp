#pragma once

#include <filesystem>
#include <string>

namespace trigon::io {

/// The XXH3 128-bit hash of a file in hexadecimal, as `xxh128sum` prints it.
std::string fileChecksum(const std::filesystem::path& path);

} // namespace trigon::io
