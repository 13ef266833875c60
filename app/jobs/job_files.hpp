#pragma once

#include "core/field.hpp"

#include <filesystem>
#include <functional>
#include <string_view>

namespace trigon::app {

/// Leaves an earlier file whole if it fails. Throws `Error`.
void writeTextFile(const std::filesystem::path& file, std::string_view text);

/// How a job in `directory` names `file`: relatively if it lies in or below it.
std::string pathFrom(const std::filesystem::path& directory, const std::filesystem::path& file);

/// `values` with each file name in it replaced by what `change` makes of it.
Value withPaths(const Field& field, const Value& values,
                const std::function<std::string(const std::string&)>& change);

/// `values` for a job that moves from one directory to another and still means the same files.
Value relocated(const Field& field, const Value& values, const std::filesystem::path& from,
                const std::filesystem::path& to);

/// Trigon's folder for this user's data.
std::filesystem::path userFolder();

/// Where the results of jobs without a file go.
std::filesystem::path resultsFolder();
void setResultsFolder(const std::filesystem::path& folder);

} // namespace trigon::app
