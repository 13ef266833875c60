#include "app/shell/main_window.hpp"

#include "app/export/commands.hpp"
#include "app/export/exporter.hpp"
#include "app/file_chooser.hpp"
#include "app/jobs/job_files.hpp"
#include "app/shell/appearance.hpp"
#include "app/strings.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QTabBar>

namespace trigon::app {

void MainWindow::addFileMenu()
{
    QMenu& menu = *menuBar()->addMenu("&File");
    menu.addAction("&Open…", QKeySequence::Open, this, &MainWindow::browse);
    addWorkspaceAction(menu, "&Save Job", {QKeySequence::Save}, [this](Workspace& workspace) {
        if (const std::filesystem::path file = workspace.document().file(); file.empty()) {
            saveJobAs(workspace);
        } else {
            saveJob(file);
        }
    });
    addWorkspaceAction(menu, "Save Job &As…", {QKeySequence("Ctrl+Shift+S")},
                       [this](Workspace& workspace) { saveJobAs(workspace); });
    addSessionActions(menu);
    menu.addSeparator();
    addWorkspaceAction(menu, "&Export…", {QKeySequence("Ctrl+E")},
                       [](const Workspace& workspace) { Exporter::of(workspace).openDialog(); });
    menu.addAction("Choose &Results Folder…", this, [this] {
        chooseFolder(*this, {"Folder for the Results of Unsaved Jobs", {}, resultsFolder()},
                     setResultsFolder);
    });
    menu.addSeparator();
    menu.addAction("&Quit", QKeySequence("Ctrl+Q"), this, &MainWindow::close);
}

void MainWindow::addEditMenu()
{
    QMenu& menu = *menuBar()->addMenu("&Edit");
    QAction* undo = undoGroup_.createUndoAction(this, "&Undo");
    QAction* redo = undoGroup_.createRedoAction(this, "&Redo");
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    menu.addActions({undo, redo});
    menu.addSeparator();
    addWorkspaceAction(menu, "&Find Parameter", {QKeySequence::Find}, &Workspace::startSearch);
    addWorkspaceAction(menu, "Copy Job as &TOML", {}, [](const Workspace& workspace) {
        QApplication::clipboard()->setText(qString(workspace.document().toml()));
    });
    addWorkspaceAction(menu, "Copy as &Command", {}, [this](const Workspace& workspace) {
        attempt([&] {
            QApplication::clipboard()->setText(runnableCommandFor(workspace.document(), engine_));
        });
    });
}

void MainWindow::addJobMenu()
{
    QMenu& menu = *menuBar()->addMenu("&Job");
    addWorkspaceAction(menu, "&Run", {QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")},
                       &Workspace::run);
    addWorkspaceAction(menu, "&Preview",
                       {QKeySequence("Ctrl+Shift+Return"), QKeySequence("Ctrl+Shift+Enter")},
                       &Workspace::preview);
    addWorkspaceAction(menu, "&Stop", {QKeySequence("Ctrl+.")}, &Workspace::stop);
    menu.addSeparator();
    menu.addAction("&Attach to Run…", this, [this] { attachToRun(); });
}

void MainWindow::addViewMenu()
{
    QMenu& menu = *menuBar()->addMenu("&View");
    for (int tab = 0; tab < tabs_->count(); ++tab) {
        const QKeySequence key("Ctrl+" + QString::number(tab));
        menu.addAction(tabs_->tabText(tab), key, this,
                       [this, tab] { tabs_->setCurrentIndex(tab); });
        tabs_->setTabToolTip(tab, key.toString(QKeySequence::NativeText));
    }
    menu.addSeparator();
    auto* themes = new QActionGroup(this);
    const auto addTheme = [&](const QString& text, ThemeChoice choice) {
        QAction* action = menu.addAction(text, this, [choice] { chooseTheme(choice); });
        action->setCheckable(true);
        action->setChecked(choice == chosenTheme());
        themes->addAction(action);
    };
    addTheme("S&ystem Theme", ThemeChoice::System);
    addTheme("&Light Theme", ThemeChoice::Light);
    addTheme("&Dark Theme", ThemeChoice::Dark);
}

/// It is enabled while a workspace shows.
QAction* MainWindow::addWorkspaceAction(QMenu& menu, const QString& text,
                                        const QList<QKeySequence>& keys,
                                        const std::function<void(Workspace&)>& act)
{
    QAction* action = menu.addAction(text, this, [this, act] {
        currentWorkspace()->commitTyping();
        act(*currentWorkspace());
    });
    action->setShortcuts(keys);
    workspaceActions_.append(action);
    return action;
}

void MainWindow::browse()
{
    chooseFileToOpen(
        *this, {"Open", "All files (*);;Jobs (*.toml);;Sessions (*.trigon);;Results (*.h5 *.hdf5)"},
        [this](const std::filesystem::path& file) { open(file); });
}

void MainWindow::saveJobAs(Workspace& workspace)
{
    const JobDocument& document = workspace.document();
    const std::filesystem::path proposal =
        document.file().empty() ? toPath(document.title() + ".toml") : document.file();
    chooseFileToSave(*this, {"Save Job", "Jobs (*.toml)", proposal},
                     [this](const std::filesystem::path& file) { saveJob(file); });
}

} // namespace trigon::app
