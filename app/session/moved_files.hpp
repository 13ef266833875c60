#pragma once

#include "app/session/session_file.hpp"

namespace trigon::app {

/// A file on another host is not missing: only its engine can tell.
bool isMissing(const std::filesystem::path& file);

/// Notes that the missing file `from` is now `to`. The other missing files follow if they are found
/// where the same move would have taken them, or beside it.
void noteMove(Session& session, const std::filesystem::path& from, const std::filesystem::path& to);

/// The job that made a result, from the result's attributes. Its paths start at `directory`, if
/// that is given, or else where they once did. An input that is gone is sought beside the result,
/// and by its name among `known`. Throws `InputError`.
Job jobOfResult(const std::filesystem::path& result, const Value& attributes,
                const std::vector<const JobKind*>& kinds, std::filesystem::path directory = {},
                const std::vector<std::filesystem::path>& known = {});

} // namespace trigon::app
