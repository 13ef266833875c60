#pragma once

#include "core/field.hpp"

#include <filesystem>
#include <functional>

namespace trigon::app {

/// Begins the path of a file on a host; see `remotePath`.
constexpr std::string_view remoteMark = "/ssh:";

inline bool isRemote(const std::filesystem::path& path)
{
    return path.native().starts_with(remoteMark);
}

using PathMap = std::function<std::filesystem::path(const std::filesystem::path&)>;

/// `values` with each file name in it replaced by what `map` makes of it.
Value withPaths(const Field& field, const Value& values, const PathMap& map);

/// How a job in `directory` names `file`: relatively if it lies in or below it.
std::string pathFrom(const std::filesystem::path& directory, const std::filesystem::path& file);

/// `values` for a job that moves from one directory to another and still means the same files.
Value relocated(const Field& field, const Value& values, const std::filesystem::path& from,
                const std::filesystem::path& to);

} // namespace trigon::app
