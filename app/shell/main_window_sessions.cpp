#include "app/shell/main_window.hpp"

#include "app/file_chooser.hpp"
#include "app/jobs/job_files.hpp"
#include "app/session/autosave.hpp"
#include "app/session/display_state.hpp"
#include "app/session/locate_dialog.hpp"
#include "app/session/moved_files.hpp"
#include "app/shell/start_page.hpp"
#include "app/strings.hpp"
#include "io/file_content.hpp"
#include "io/text_encoding.hpp"

#include <QMenu>
#include <QTabBar>

namespace trigon::app {
namespace {

Session::Workspace savedJob(const JobDocument& document)
{
    const auto absolute = [&](const std::filesystem::path& file) {
        return (document.directory() / file).lexically_normal();
    };
    return {.kind = &document.kind(),
            .job = withPaths(document.kind().schema, document.values(), absolute),
            .directory = document.directory(),
            .jobFile = document.file(),
            .title = document.title().toStdString()};
}

Value valuesOf(const Session::Workspace& saved)
{
    return relocated(saved.kind->schema, saved.job, saved.directory, saved.directory);
}

/// By way of its job file, if that is still there, so that Reset and "edited" refer to the file.
void restoreJob(JobDocument& document, const Session::Workspace& saved)
{
    Value content = valuesOf(saved);
    content.set("kind", saved.kind->name);
    std::filesystem::path file;
    try {
        if (Value stored = io::readJobFile(saved.jobFile); stored["kind"] == content["kind"]) {
            checkFormatVersion(stored["trigon_format"]);
            content = std::move(stored);
            file = saved.jobFile;
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the session has the whole job
    }
    document.undoStack().beginMacro("Open Session");
    content.set("trigon_format", {});
    document.load(content, saved.directory, qString(saved.title), file);
    if (savedJob(document).job != saved.job) {
        document.setValues(valuesOf(saved), {});
    }
    document.undoStack().endMacro();
}

Run* liveRun(const RunList& runs, const std::filesystem::path& result)
{
    Run* run = runs.runOf(result);
    return run != nullptr && run->fruitful() ? run : nullptr;
}

} // namespace

Session MainWindow::session() const
{
    Session session;
    for (const Workspace* workspace : workspaces_) {
        if (workspace != nullptr) {
            Session::Workspace& saved =
                session.workspaces.emplace_back(savedJob(workspace->document()));
            const std::filesystem::path shown = workspace->shownResult();
            saved.shown = liveRun(runs_, shown) != nullptr ? shown : "";
            saved.display = workspace->display().values();
            saved.current = workspace == currentWorkspace();
        }
    }
    for (const Run* run : runs_.runs()) {
        if (run == liveRun(runs_, run->result())) {
            session.results.push_back({run->result(), run->job().directory});
        }
    }
    return session;
}

void MainWindow::saveSession(const std::filesystem::path& file)
{
    attempt([&] {
        if (Workspace* workspace = currentWorkspace()) {
            workspace->commitTyping();
        }
        const std::filesystem::path path = absolute(file).lexically_normal();
        writeTextFile(path, sessionText(session(), path));
        sessionFile_ = path;
        start_->remember(path);
    });
}

void MainWindow::startAutosave()
{
    autosave_ = std::make_unique<Autosave>([this] { return session(); });
    connect(autosave_.get(), &Autosave::failed, this, &MainWindow::showNotice);
    if (const auto& earlier = autosave_->earlier()) {
        reopenAction_->setText(earlier->crashed ? "Recover &Last Session" : "Reopen &Last Session");
        reopenAction_->setEnabled(true);
        start_->offer(*reopenAction_);
        if (earlier->crashed && notice().isEmpty()) {
            showNotice("Trigon did not close properly. Recover Last Session, on the Start page and "
                       "in the File menu, brings back your work.");
        }
    }
}

void MainWindow::addSessionActions(QMenu& menu)
{
    menu.addSeparator();
    menu.addAction("Save S&ession", QKeySequence("Ctrl+Alt+S"), this,
                   [this] { sessionFile_.empty() ? saveSessionAs() : saveSession(sessionFile_); });
    menu.addAction("Save Sessio&n As…", this, &MainWindow::saveSessionAs);
    reopenAction_ = menu.addAction("Reopen &Last Session", this, [this] {
        attempt([this] { openSession(autosave_->earlier()->file, {}); });
    });
    reopenAction_->setEnabled(false);
    addWorkspaceAction(menu, "Locate &Missing Files…", {}, [this](const Workspace& workspace) {
        JobDocument& document = workspace.document();
        const Session job{{savedJob(document)}, {}};
        if (std::ranges::none_of(job.neededFiles(), isMissing)) {
            showNotice("No file of this job is missing.");
            return;
        }
        LocateDialog::complete(job, *this, [&document](Session found) {
            Session::Workspace& saved = found.workspaces.front();
            saved.directory = document.directory();
            if (saved.kind == &document.kind()) {
                document.setValues(valuesOf(saved), "Locate Files");
            }
        });
    });
}

void MainWindow::saveSessionAs()
{
    std::filesystem::path proposal = sessionFile_;
    if (const Workspace* workspace = currentWorkspace(); workspace != nullptr && proposal.empty()) {
        const JobDocument& document = workspace->document();
        proposal =
            document.file().parent_path() / toPath(document.title() + qString(sessionSuffix));
    }
    chooseFileToSave(*this, {"Save Session", "Sessions (*.trigon)", proposal},
                     [this](const std::filesystem::path& file) { saveSession(file); });
}

/// `home` is where Save Session will write: empty for an autosave.
void MainWindow::openSession(const std::filesystem::path& file, const std::filesystem::path& home)
{
    constexpr std::size_t longest = std::size_t{1} << 27U;
    const std::string text = io::decodeText(io::readContent(file, longest)).text;
    Session saved = parseSession(text, file, jobKinds());
    // Those that are listed already need not be read, and have no file while they run.
    std::erase_if(saved.results, [this](const Session::Result& result) {
        return liveRun(runs_, result.file) != nullptr;
    });
    if (std::ranges::any_of(saved.neededFiles(), isMissing)) {
        showNotice("Files of " + qString(file.filename().string()) + " are missing.");
    }
    LocateDialog::complete(std::move(saved), *this, [this, home](const Session& found) {
        attempt([&] { restore(found); });
        sessionFile_ = home;
    });
}

void MainWindow::restore(const Session& saved)
{
    int currentTab = 0;
    for (const Session::Workspace& part : saved.workspaces) {
        const std::size_t index = workspaceIndex(part.kind->name);
        Workspace& workspace = workspaceAt(index);
        restoreJob(workspace.document(), part);
        if (Run* run = liveRun(runs_, part.shown)) {
            workspace.follow(*run);
        }
        workspace.display().hold(part.display);
        currentTab = part.current || currentTab == 0 ? static_cast<int>(index) + 1 : currentTab;
    }
    const auto shared = std::make_shared<const Session>(saved);
    for (const Session::Result& result : saved.results) {
        if (isMissing(result.file)) {
            continue;
        }
        const Request* request = engine_.read(result.file, {}, this);
        connect(request, &Request::failed, this,
                [this](const Failure& failure) { showNotice(failure.message); });
        connect(request, &Request::done, this, [this, shared, result](const Frame& frame) {
            const QString earlier = notice();
            attempt([&] { restoreResult(*shared, result, frame); });
            showNotice(notice().isEmpty() ? earlier
                                          : qString(result.file.string()) + ": " + notice());
        });
    }
    tabs_->setCurrentIndex(currentTab);
}

void MainWindow::restoreResult(const Session& saved, const Session::Result& result,
                               const Frame& frame)
{
    Job job = jobOfResult(result.file, frame.attributes, jobKinds(), result.directory,
                          saved.neededFiles());
    const bool shown =
        std::ranges::count(saved.workspaces, result.file, &Session::Workspace::shown) > 0;
    Workspace* workspace = shown ? &workspaceAt(workspaceIndex(job.kind->name)) : nullptr;
    if (shown && workspace->document().job() && sameJob(job, *workspace->document().job())) {
        job = *workspace->document().job(); // which may spell its paths differently
    }
    Run& run = runs_.addResult(job, result.file, frame);
    if (shown) {
        workspace->follow(run);
    }
}

} // namespace trigon::app
