#pragma once

#include "app/jobs/job_paths.hpp"

#include <filesystem>
#include <string_view>

namespace trigon::app {

/// Leaves an earlier file whole if it fails. Throws `Error`.
void writeTextFile(const std::filesystem::path& file, std::string_view text);

/// Trigon's folder for this user's data.
std::filesystem::path userFolder();

/// Where the results of jobs without a file go.
std::filesystem::path resultsFolder();
void setResultsFolder(const std::filesystem::path& folder);

} // namespace trigon::app
