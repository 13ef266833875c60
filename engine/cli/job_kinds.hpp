#pragma once

#include "core/solver.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace trigon::cli {

/// Every kind of job that the engine runs.
const std::vector<const Solver*>& solvers();

/// Refuses an unknown kind.
const Solver& solverFor(std::string_view kind);

/// Validates the content of a job file against the declaration that its `kind` names.
Job acceptJob(const Value& document, const std::filesystem::path& directory);

} // namespace trigon::cli
