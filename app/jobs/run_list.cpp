#include "app/jobs/run_list.hpp"

#include "app/client/hosts.hpp"
#include "app/jobs/job_files.hpp"
#include "app/strings.hpp"
#include "core/toml.hpp"

#include <QDateTime>
#include <QDir>
#include <QSettings>

namespace trigon::app {
namespace {

/// Maps each running job's result file to its title, directory and TOML.
constexpr const char* runningSetting = "running";

void noteRunning(const Run& run)
{
    QSettings settings;
    QVariantMap running = settings.value(runningSetting).toMap();
    const QString result = qString(run.result().string());
    if (run.running()) {
        running[result] = QStringList{run.title(), qString(run.job().directory.string()),
                                      qString(run.job().toml())};
    } else {
        running.remove(result);
    }
    settings.setValue(runningSetting, running);
}

/// A run leaves files that begin with its result's name, whether or not it finished.
bool leftFiles(const std::filesystem::path& result)
{
    return std::ranges::any_of(
        std::array{"", ".job", ".live", ".checkpoint", ".frames"},
        [&](const char* suffix) { return QFileInfo::exists(qString(result.string() + suffix)); });
}

} // namespace

int RunList::runningCount() const
{
    return static_cast<int>(std::ranges::count_if(runs_, &Run::running));
}

Run* RunList::runOf(const std::filesystem::path& result) const
{
    const auto run = std::ranges::find(runs_.rbegin(), runs_.rend(), result, &Run::result);
    return run == runs_.rend() ? nullptr : *run;
}

Run* RunList::rivalOf(const Run& run) const
{
    const auto rival = std::ranges::find_if(runs_.rbegin(), runs_.rend(), [&](const Run* other) {
        return other->fruitful() && other->job().kind == run.job().kind &&
               other->result() != run.result();
    });
    return rival == runs_.rend() ? nullptr : *rival;
}

std::filesystem::path RunList::freshResult(const JobDocument& document) const
{
    const bool beside = !document.file().empty() && QFileInfo(document.directory()).isWritable();
    std::filesystem::path folder = beside ? document.directory() : resultsFolder();
    std::string stem = document.title().replace('/', '-').toStdString();
    if (const std::optional<Host> host = savedHost(engine_.place().host)) {
        folder = remotePath(host->name, host->rootFolder());
        // The host's files cannot be seen from here, so the time keeps the name apart.
        stem += QDateTime::currentDateTime().toString("-yyyyMMdd-HHmmss").toStdString();
    } else {
        QDir(folder).mkpath(".");
    }
    for (int copy = 1;; ++copy) {
        std::filesystem::path result =
            folder / (stem + (copy == 1 ? "" : '-' + std::to_string(copy)) + ".h5");
        if (!leftFiles(result) && runOf(result) == nullptr) {
            return result;
        }
    }
}

Run& RunList::start(const Job& job, const QString& title, const std::filesystem::path& result)
{
    Run& run = add(job, title, result);
    run.track(*engine_.run(job, result, &run));
    noteRunning(run);
    return run;
}

Run& RunList::addResult(const Job& job, const std::filesystem::path& result, const Frame& content)
{
    Run& run = add(job, qString(result.stem().string()), result);
    run.finish(content);
    return run;
}

Run& RunList::attach(const Value& content, const std::filesystem::path& directory,
                     const QString& title, const std::filesystem::path& result)
{
    if (Run* run = runOf(result); run != nullptr && run->running()) {
        return *run;
    }
    const std::vector<const JobKind*>& kinds = engine_.jobKinds();
    const auto kind = std::ranges::find(kinds, content["kind"].textOr(""), &JobKind::name);
    if (kind == kinds.end()) {
        throw InputError("The window has no workspace for this kind of job.");
    }
    Run& run = add((*kind)->accept(content, directory), title, result);
    run.track(*engine_.attach(result, &run));
    noteRunning(run);
    return run;
}

void RunList::reattach()
{
    const QVariantMap running = QSettings().value(runningSetting).toMap();
    QSettings().remove(runningSetting);
    for (const auto& [result, entry] : running.asKeyValueRange()) {
        const QStringList parts = entry.toStringList();
        try {
            if (isRemote(toPath(result)) || leftFiles(toPath(result))) {
                attach(parseToml(parts.value(2).toStdString()), toPath(parts.value(1)),
                       parts.value(0), toPath(result));
            }
        } catch (const Error& error) { // noted by another release
            qWarning() << "Cannot attach to" << result << error.what();
        }
    }
}

Run& RunList::add(const Job& job, const QString& title, const std::filesystem::path& result)
{
    for (Run* older : runs_) {
        older->dropResult();
    }
    Run* run =
        runs_.emplace_back(new Run({static_cast<int>(runs_.size()) + 1, title, job, result}, this));
    connect(run, &Run::ended, this, [this, run] {
        noteRunning(*run);
        emit ended(run);
    });
    emit added(run);
    return *run;
}

} // namespace trigon::app
