#pragma once

#include "app/jobs/job_paths.hpp"

#include <QStringList>

#include <filesystem>
#include <optional>
#include <vector>

namespace trigon::app {

/// A machine that the user's `ssh` reaches. Hosts live in the user's settings alone: a job or a
/// session may name one in a path, but cannot say what is run there.
struct Host {
    QString name;
    QString address; ///< as `ssh` takes it: "user@machine", or a name from its configuration
    QString engine = "trigon-engine";
    QString launcher;            ///< words to put before `trigon-engine run`
    QString folder = "~/trigon"; ///< for results and copies of inputs
    QString sshOptions;
    bool sendsInputs = true; ///< false if it has this machine's files under the same names

    bool operator==(const Host&) const = default;

    /// Why it cannot be used; empty if it can.
    [[nodiscard]] QString fault() const;
    /// Starts `trigon-engine serve` there.
    [[nodiscard]] QStringList sshCommand() const;
    /// `folder`, beginning with "/" or "~".
    [[nodiscard]] std::filesystem::path rootFolder() const;
};

std::vector<Host> savedHosts();
std::optional<Host> savedHost(const QString& name);
void saveHosts(const std::vector<Host>& hosts);

/// Splits at blanks outside single or double quotes, and expands nothing.
QStringList splitWords(const QString& line);

/// The window calls "/scratch/a.h5" on the host "hpc" "/ssh:hpc/scratch/a.h5", and "~/a.h5" there
/// "/ssh:hpc/~/a.h5". Only an `EngineClient` can open such a path. An empty `host` is this machine.
std::filesystem::path remotePath(const QString& host, const std::filesystem::path& path);

/// Empty for a path of this machine.
QString hostOf(const std::filesystem::path& path);
std::filesystem::path pathOnHost(const std::filesystem::path& path);

} // namespace trigon::app
