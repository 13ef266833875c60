#pragma once

#include "core/value.hpp"

#include <filesystem>

namespace trigon::app::tracks {

/// A job's `values` with a table in place of their hits, or as their truth, whichever its columns
/// suggest. `inspection` is that of `io::inspectTable`. TrackML's hits bring its field of 2 T, and
/// the truth file beside them.
Value withFile(Value values, const std::filesystem::path& directory,
               const std::filesystem::path& file, const Value& inspection);

/// The same with generated events in place of any file.
Value withGeneratedEvents(Value values, Value generate);

} // namespace trigon::app::tracks
