#pragma once

#include "core/array.hpp"

#include <filesystem>
#include <string>

namespace trigon::io {

/// A whole dataset, as float64.
Array readHdf5Array(const std::filesystem::path& file, const std::string& name);

/// The first frame of a NeXus file's data, or else of the file's largest images, as `readImage`
/// returns it.
Array readHdf5Image(const std::filesystem::path& file);

} // namespace trigon::io
