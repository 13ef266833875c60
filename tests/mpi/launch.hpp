#pragma once

#include "core/frame.hpp"

#include <QProcess>

#include <filesystem>
#include <string_view>

/// Programs and jobs under mpirun, with one thread a rank. A program is named by its file name in
/// the tests' own folder, or by its path. One rank means no launcher.
namespace trigon::test {

/// Standard output and error are merged.
void startOnRanks(QProcess& process, int ranks, const QString& program,
                  const QStringList& arguments, const std::filesystem::path& folder = {});

struct Launched {
    int status = -1; ///< stays so if the program hangs or crashes
    QString output;
};

Launched launch(int ranks, const QString& program, const QStringList& arguments,
                const std::filesystem::path& folder = {});

/// Runs `trigon-engine ARGUMENTS` under `ulimit LIMIT`.
Launched launchLimited(const QString& limit, const QString& arguments,
                       const std::filesystem::path& folder);

/// Runs the job `toml` on the CPU in `folder`, to "on-RANKS.h5". Throws if the run fails.
Frame solveOnRanks(int ranks, std::string_view toml, const std::filesystem::path& folder);

/// Empty if both have the same datasets, with equal integers, and reals within `tolerance` times
/// their dataset's largest. Otherwise the first difference.
QString difference(const Frame& found, const Frame& expected, double tolerance = 1e-9);

/// The same for the job's results on `ranks` ranks, which must share it, and on one.
QString differenceOnRanks(int ranks, std::string_view toml, const std::filesystem::path& folder,
                          double tolerance = 1e-9);

} // namespace trigon::test
