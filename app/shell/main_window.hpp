#pragma once

#include "app/jobs/run_list.hpp"
#include "app/session/session_file.hpp"
#include "app/shell/examples.hpp"
#include "app/shell/workspace.hpp"

#include <QMainWindow>
#include <QUndoGroup>

class QLabel;
class QStackedWidget;
class QTabBar;

namespace trigon::app {

class Autosave;
class StartPage;

/// The Start page, a tab for each workspace and the job list, around one engine. Whatever goes
/// wrong is said in its banner.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(std::vector<WorkspaceKind> kinds = workspaceKinds(),
                        QStringList engineCommand = EngineClient::localCommand());
    ~MainWindow() override;

    [[nodiscard]] EngineClient& engine() { return engine_; }
    [[nodiscard]] RunList& runs() { return runs_; }
    /// Null on the Start page.
    [[nodiscard]] Workspace* currentWorkspace() const;
    /// Brings up the workspace for a kind of job. Throws `InputError` if there is none.
    Workspace& showWorkspace(const std::string& jobKind);

    /// A job file, a result, a session or a data file. `run` applies to a job file.
    void open(const std::filesystem::path& file, bool run = false);
    /// Loads and runs it.
    void openExample(const Example& example);
    /// Saves the current workspace's job.
    void saveJob(const std::filesystem::path& file);

    [[nodiscard]] Session session() const;
    void saveSession(const std::filesystem::path& file);
    /// From now on the session is kept for the next window, and that of the last one is offered.
    void startAutosave();

    /// An empty text hides the banner.
    void showNotice(const QString& text);
    [[nodiscard]] QString notice() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeHeader();
    QWidget* makeBanner();
    void showTab(int tab);
    [[nodiscard]] std::vector<const JobKind*>
    jobKinds(std::vector<const JobKind*> WorkspaceKind::* list = &WorkspaceKind::jobs) const;
    [[nodiscard]] std::size_t workspaceIndex(const std::string& jobKind) const;
    Workspace& workspaceAt(std::size_t index);
    void refreshTitle();
    void compare(Run* run);
    void reportEnd(const Run& run);
    void askAboutRunningJobs();
    void cancelAllAndClose();

    // main_window_menus.cpp
    void addFileMenu();
    void addEditMenu();
    void addJobMenu();
    void addViewMenu();
    QAction* addWorkspaceAction(QMenu& menu, const QString& text, const QList<QKeySequence>& keys,
                                const std::function<void(Workspace&)>& act);
    void browse();
    void saveJobAs(Workspace& workspace);

    // main_window_files.cpp
    void attempt(const std::function<void()>& action);
    void openJob(const Value& content, const std::filesystem::path& directory, bool run,
                 const QString& title = {}, const std::filesystem::path& file = {});
    /// Asks which, unless `result` says.
    void attachToRun(const std::filesystem::path& result = {});
    void openHdf5(const std::filesystem::path& file);
    void openResult(const std::filesystem::path& file, const Frame& result);
    void openData(const std::filesystem::path& file);

    // main_window_sessions.cpp
    void addSessionActions(QMenu& menu);
    void saveSessionAs();
    void openSession(const std::filesystem::path& file, const std::filesystem::path& home);
    void restore(const Session& saved);
    void restoreResult(const Session& saved, const Session::Result& result, const Frame& frame);

    EngineClient engine_;
    RunList runs_{engine_};
    QUndoGroup undoGroup_;
    std::vector<WorkspaceKind> kinds_;
    std::vector<Workspace*> workspaces_; ///< one for each kind; null until its first use
    QList<QAction*> workspaceActions_;
    StartPage* start_;
    QStackedWidget* pages_;
    QTabBar* tabs_ = nullptr; ///< the Start page, then the workspaces
    QLabel* notice_ = nullptr;
    std::filesystem::path sessionFile_;
    std::unique_ptr<Autosave> autosave_;
    QAction* reopenAction_ = nullptr;
    bool leaving_ = false; ///< the user has said what becomes of running jobs
};

} // namespace trigon::app
