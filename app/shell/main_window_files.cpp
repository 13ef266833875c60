#include "app/shell/main_window.hpp"

#include "app/client/hosts.hpp"
#include "app/jobs/job_files.hpp"
#include "app/remote/attach_dialog.hpp"
#include "app/session/display_state.hpp"
#include "app/session/moved_files.hpp"
#include "app/shell/start_page.hpp"
#include "app/strings.hpp"
#include "io/text_encoding.hpp"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QTabBar>

#include <fmt/format.h>

namespace trigon::app {
namespace {

bool isHdf5(const std::filesystem::path& file)
{
    QFile input(file);
    return input.open(QIODevice::ReadOnly) && input.read(4) == "\x89HDF";
}

/// How well a workspace suits a data file: 2 if it names its ending, 1 if it takes any.
int claimOn(const WorkspaceKind& kind, const QString& name)
{
    int claim = 0;
    for (const QString& suffix : kind.dataSuffixes) {
        if (name.endsWith(suffix, Qt::CaseInsensitive)) {
            claim = std::max(claim, suffix.isEmpty() ? 1 : 2);
        }
    }
    return claim;
}

} // namespace

void MainWindow::open(const std::filesystem::path& file, bool run)
{
    attempt([&] {
        const QFileInfo info(file);
        const std::filesystem::path path = info.filesystemAbsoluteFilePath();
        if (isRemote(path) || path.extension() == ".live") {
            attachToRun(path);
            return;
        }
        if (!info.isFile()) {
            throw InputError(fmt::format("{} {}.", path.string(),
                                         info.exists() ? "is not a plain file" : "does not exist"));
        }
        if (info.suffix().toLower() == "toml") {
            openJob(io::readJobFile(path), path.parent_path(), run, info.completeBaseName(), path);
        } else if (info.fileName().endsWith(qString(sessionSuffix), Qt::CaseInsensitive)) {
            openSession(path, path);
        } else if (isHdf5(path)) {
            openHdf5(path);
        } else {
            openData(path);
        }
        start_->remember(path);
    });
}

void MainWindow::openExample(const Example& example)
{
    attempt([&] { openJob(example.content, unpackExamples(), true, example.name); });
}

void MainWindow::saveJob(const std::filesystem::path& file)
{
    attempt([&] {
        currentWorkspace()->document().save(file);
        start_->remember(file);
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile()) {
            open(toPath(url.toLocalFile()));
        }
    }
}

/// Clears the banner, and puts there whatever `action` throws.
void MainWindow::attempt(const std::function<void()>& action)
{
    showNotice({});
    try {
        action();
    } catch (const std::exception& error) {
        showNotice(error.what());
    }
}

void MainWindow::openJob(const Value& content, const std::filesystem::path& directory, bool run,
                         const QString& title, const std::filesystem::path& file)
{
    checkFormatVersion(content["trigon_format"]);
    if (!content["kind"].isText()) {
        throw InputError("This is no Trigon job: it does not say its kind.");
    }
    Workspace& workspace = showWorkspace(content["kind"].text());
    workspace.document().load(content, directory, title, file);
    if (run) {
        workspace.run();
    }
}

void MainWindow::attachToRun(const std::filesystem::path& result)
{
    auto* dialog = new AttachDialog(runs_, result, *this);
    connect(dialog, &AttachDialog::attached, this, [this](Run* run) {
        attempt([&] {
            openJob(contentOf(run->job()), run->job().directory, false, run->title());
            currentWorkspace()->follow(*run);
        });
    });
    dialog->show();
}

/// A result, or else data. Only the engine can tell.
void MainWindow::openHdf5(const std::filesystem::path& file)
{
    const Request* request = engine_.read(file, {}, this);
    connect(request, &Request::done, this, [this, file](const Frame& frame) {
        attempt(
            [&] { frame.attributes["job"].isText() ? openResult(file, frame) : openData(file); });
    });
    connect(request, &Request::failed, this, [this, file](const Failure& failure) {
        if (failure.refused && failure.key != "trigon_format") {
            attempt([&] { openData(file); });
        } else {
            showNotice(failure.message);
        }
    });
}

void MainWindow::openResult(const std::filesystem::path& file, const Frame& result)
{
    const Job job = jobOfResult(file, result.attributes, jobKinds());
    openJob(contentOf(job), job.directory, false, qString(file.stem().string()));
    currentWorkspace()->follow(runs_.addResult(job, file, result));
}

/// The current workspace has the first choice, unless another knows the file's ending better.
void MainWindow::openData(const std::filesystem::path& file)
{
    const QString name = qString(file.filename().string());
    const auto claim = [&](const WorkspaceKind& kind) { return claimOn(kind, name); };
    const auto offer = [&](Workspace& workspace) {
        bool taken = false;
        workspace.display().record([&] { taken = workspace.openData(file); });
        return taken;
    };
    const auto best = std::ranges::max_element(kinds_, {}, claim);
    if (best != kinds_.end()) {
        const int current = tabs_->currentIndex() - 1;
        const bool outbid = current < 0 || (claim(*best) == 2 && claim(kinds_.at(current)) < 2);
        if (!outbid && offer(*currentWorkspace())) {
            return;
        }
        if (claim(*best) > 0 && offer(showWorkspace(best->jobs.front()->name))) {
            return;
        }
    }
    throw InputError(fmt::format("No workspace can use {}.", file.filename().string()));
}

} // namespace trigon::app
