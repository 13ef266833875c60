#pragma once

#include "core/sink.hpp"
#include "core/value.hpp"

#include <cstddef>
#include <filesystem>

namespace trigon::io {

/// What a table file holds, for `trigon-engine inspect` and the import dialog. Refuses only a file
/// that is no table at all. The keys:
///
///     format     "text", "FITS", "HDF5" or "npy"
///     gzipped    true, or absent
///     separator  text only: "tab", "semicolon", "comma" or "spaces"
///     decimal    text only: "point" or "comma"
///     encoding   text only: "UTF-8", "UTF-16", "UTF-32" or "Latin-1"
///     rows       the number of data rows
///     box        the periodic box that the file states, if it does
///     columns    list of { name, type }, in index order. The name is "" if the file gives none;
///                the type is "integer", "real" or "text"
///     preview    the first rows, each a list of texts, one for each column
///     roles      the guessed mapping, ready to be a catalog's `columns`: role to name or index
///     bad_count  text only: the number of rows that cannot be read
///     bad_rows   the first 20 of those, as { line, problem }
Value inspectTable(const std::filesystem::path& file, Sink& sink, std::size_t previewRows = 10);

} // namespace trigon::io
