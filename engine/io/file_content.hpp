#pragma once

#include "core/sink.hpp"

#include <cstddef>
#include <filesystem>
#include <limits>
#include <string>

namespace trigon::io {

/// Refuses, with the cause, a path that is missing, a folder or not readable.
void requireReadable(const std::filesystem::path& file);

/// The first `most` bytes of a file, or all it has; unpacked if it is gzipped.
std::string readContent(const std::filesystem::path& file,
                        std::size_t most = std::numeric_limits<std::size_t>::max(),
                        Sink* sink = nullptr);

bool isGzipped(const std::filesystem::path& file);

/// ".stl" for "Ball.STL" and for "ball.stl.gz".
std::string endingOf(const std::filesystem::path& file);

} // namespace trigon::io
