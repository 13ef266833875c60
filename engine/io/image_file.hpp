#pragma once

#include "core/array.hpp"

#include <filesystem>

namespace trigon::io {

/// By the name's ending: TIFF, EDF, CBF or NeXus. Other HDF5 endings may hold anything.
bool isImageFile(const std::filesystem::path& file);

/// The first frame of a TIFF, EDF, CBF or NeXus/HDF5 file as float32 [rows, columns], in the
/// order in which it is stored. Negative pixels and a detector's marks for dead ones are NaN.
Array readImage(const std::filesystem::path& file);

/// Writes float32 [rows, columns] as EDF if the name ends in .edf, else as TIFF. NaN becomes -1,
/// a Pilatus's mark for a gap.
void writeImage(const std::filesystem::path& file, const Array& image);

} // namespace trigon::io
