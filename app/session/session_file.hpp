#pragma once

#include "app/jobs/job_paths.hpp"
#include "core/job.hpp"

namespace trigon::app {

/// The version of the session format that this build writes.
constexpr int sessionFormat = 1;
constexpr std::string_view sessionSuffix = ".trigon";

/// What a window holds. It names files and nothing to run. All its paths are absolute, also those
/// in jobs and under the keys "file" of a display; a session file has them relative to itself.
struct Session {
    struct Workspace {
        const JobKind* kind = nullptr;
        Value job;                       ///< as edited, so perhaps invalid; without `kind`
        std::filesystem::path directory; ///< from which the form names the job's files
        std::filesystem::path jobFile;   ///< may be empty
        std::string title;
        std::filesystem::path shown; ///< one of the results, or empty
        Value display;
        bool current = false;
    };
    struct Result {
        std::filesystem::path file;
        std::filesystem::path directory; ///< of its job
    };

    std::vector<Workspace> workspaces;
    std::vector<Result> results;

    /// Replaces each path. Folders and job files, which it can do without, go to `mapOptional`.
    void mapPaths(const PathMap& mapNeeded, const PathMap& mapOptional);
    /// The inputs and results, each once.
    [[nodiscard]] std::vector<std::filesystem::path> neededFiles() const;
};

/// The text of a session that is to be stored as `file`, an absolute path.
std::string sessionText(Session session, const std::filesystem::path& file);

/// Reads the text of `file`, and opens nothing. Throws an `InputError` that names the file.
Session parseSession(std::string_view text, const std::filesystem::path& file,
                     const std::vector<const JobKind*>& kinds);

} // namespace trigon::app
