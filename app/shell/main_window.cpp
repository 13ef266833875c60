#include "app/shell/main_window.hpp"

#include "app/remote/place_choice.hpp"
#include "app/session/autosave.hpp"
#include "app/session/display_state.hpp"
#include "app/shell/device_choice.hpp"
#include "app/shell/help_menu.hpp"
#include "app/shell/job_list.hpp"
#include "app/shell/start_page.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QCloseEvent>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>

#include <fmt/format.h>

namespace trigon::app {
namespace {

constexpr const char* geometrySetting = "geometry";
constexpr QSize preferredSize{1480, 920};
constexpr int cancelPatienceMilliseconds = 5000;

} // namespace

MainWindow::MainWindow(std::vector<WorkspaceKind> kinds, QStringList engineCommand)
    : engine_(std::move(engineCommand)), kinds_(std::move(kinds)), workspaces_(kinds_.size()),
      start_(new StartPage(kinds_)), pages_(new QStackedWidget)
{
    auto* jobs = new JobList(runs_, jobKinds(&WorkspaceKind::comparedJobs));
    setCentralWidget(new QWidget);
    QVBoxLayout* layout = columnLayout(centralWidget(), 0);
    layout->addWidget(makeHeader());
    layout->addWidget(makeBanner());
    layout->addWidget(pages_, 1);
    layout->addWidget(jobs);
    pages_->addWidget(start_);

    addFileMenu();
    addEditMenu();
    addJobMenu();
    addViewMenu();
    addHelpMenu(*this);
    setAcceptDrops(true);
    if (!restoreGeometry(QSettings().value(geometrySetting).toByteArray())) {
        resize(preferredSize.boundedTo(screen()->availableSize()));
    }

    connect(start_, &StartPage::exampleChosen, this, &MainWindow::openExample);
    connect(start_, &StartPage::fileChosen, this,
            [this](const std::filesystem::path& file) { open(file); });
    connect(start_, &StartPage::browseRequested, this, &MainWindow::browse);
    connect(jobs, &JobList::showRequested, this,
            [this](Run* run) { showWorkspace(run->job().kind->name).follow(*run); });
    connect(jobs, &JobList::compareRequested, this, &MainWindow::compare);
    connect(jobs, &JobList::restoreRequested, this, [this](const Run* run) {
        openJob(contentOf(run->job()), run->job().directory, false, run->title());
    });
    connect(&runs_, &RunList::added, this, [this] { showNotice({}); });
    connect(&runs_, &RunList::ended, this, [this](const Run* run) { reportEnd(*run); });
    connect(&engine_, &EngineClient::died, this, &MainWindow::showNotice);
    connect(&engine_, &EngineClient::recovered, this,
            [this](const QString& reason) { showNotice(notice() == reason ? "" : notice()); });

    showTab(0);
    engine_.setJobKinds(jobKinds());
    runs_.reattach();
}

MainWindow::~MainWindow()
{
    autosave_.reset();
    delete takeCentralWidget(); // before the engine and the runs, to which its widgets refer
}

Workspace* MainWindow::currentWorkspace() const
{
    return qobject_cast<Workspace*>(pages_->currentWidget());
}

Workspace& MainWindow::showWorkspace(const std::string& jobKind)
{
    const std::size_t index = workspaceIndex(jobKind);
    tabs_->setCurrentIndex(static_cast<int>(index) + 1);
    return workspaceAt(index);
}

std::vector<const JobKind*>
MainWindow::jobKinds(std::vector<const JobKind*> WorkspaceKind::* list) const
{
    std::vector<const JobKind*> all;
    for (const WorkspaceKind& kind : kinds_) {
        all.insert(all.end(), (kind.*list).begin(), (kind.*list).end());
    }
    return all;
}

std::size_t MainWindow::workspaceIndex(const std::string& jobKind) const
{
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
        if (kinds_[i].opensJob(jobKind)) {
            return i;
        }
    }
    std::vector<std::string> known;
    std::ranges::transform(jobKinds(), std::back_inserter(known), &JobKind::name);
    throw InputError("kind", fmt::format("the window has no workspace for \"{}\". {}", jobKind,
                                         suggestName(jobKind, known)));
}

void MainWindow::showNotice(const QString& text)
{
    notice_->setText(text);
    notice_->parentWidget()->setVisible(!text.isEmpty());
}

QString MainWindow::notice() const
{
    return notice_->text();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (runs_.runningCount() > 0 && !leaving_) {
        event->ignore();
        askAboutRunningJobs();
        return;
    }
    QSettings().setValue(geometrySetting, saveGeometry());
    event->accept();
}

QWidget* MainWindow::makeHeader()
{
    tabs_ = new QTabBar;
    setLook(*tabs_, "workspaces");
    tabs_->setAccessibleName("Workspaces");
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    tabs_->addTab("Start");
    for (const WorkspaceKind& kind : kinds_) {
        tabs_->addTab(kind.name);
    }
    connect(tabs_, &QTabBar::currentChanged, this, &MainWindow::showTab);

    auto* header = new QFrame;
    setLook(*header, "header");
    QHBoxLayout* layout = rowLayout(header, 7);
    layout->setContentsMargins(6, 0, 10, 0);
    layout->addWidget(tabs_);
    layout->addStretch();
    layout->addWidget(plainLabel("On:", "muted"));
    layout->addWidget(new PlaceChoice(engine_));
    layout->addWidget(new DeviceChoice(engine_));
    return header;
}

QWidget* MainWindow::makeBanner()
{
    notice_ = messageLabel("");
    notice_->setAccessibleName("Notice");
    QToolButton* dismiss = flatButton("Dismiss");
    connect(dismiss, &QToolButton::clicked, this, [this] { showNotice({}); });

    auto* banner = new QFrame;
    setLook(*banner, "banner");
    QHBoxLayout* layout = rowLayout(banner, 8);
    layout->setContentsMargins(14, 5, 10, 5);
    layout->addWidget(plainLabel("⚠", "warning"));
    layout->addWidget(notice_, 1);
    layout->addWidget(dismiss);
    notice_->show();
    banner->hide();
    return banner;
}

void MainWindow::showTab(int tab)
{
    Workspace* workspace = tab > 0 ? &workspaceAt(static_cast<std::size_t>(tab) - 1) : nullptr;
    pages_->setCurrentWidget(workspace != nullptr ? static_cast<QWidget*>(workspace) : start_);
    if (!tabs_->hasFocus()) { // not its first control, which would take Space and the arrows
        pages_->currentWidget()->setFocus();
    }
    undoGroup_.setActiveStack(workspace != nullptr ? &workspace->document().undoStack() : nullptr);
    for (QAction* action : workspaceActions_) {
        action->setEnabled(workspace != nullptr);
    }
    refreshTitle();
}

Workspace& MainWindow::workspaceAt(std::size_t index)
{
    Workspace*& workspace = workspaces_[index];
    if (workspace == nullptr) {
        workspace = kinds_[index].create({engine_, runs_});
        workspace->setAccessibleName(kinds_[index].name);
        pages_->addWidget(workspace);
        undoGroup_.addStack(&workspace->document().undoStack());
        connect(workspace, &Workspace::notice, this, &MainWindow::showNotice);
        connect(workspace, &Workspace::handedOver, this,
                [this](const Value& content, const std::filesystem::path& directory, bool run,
                       const QString& title) {
                    attempt([&] { openJob(content, directory, run, title); });
                });
        connect(&workspace->document(), &JobDocument::changed, this, &MainWindow::refreshTitle);
    }
    return *workspace;
}

void MainWindow::refreshTitle()
{
    const Workspace* workspace = currentWorkspace();
    if (workspace == nullptr) {
        setWindowTitle("Trigon");
        return;
    }
    const JobDocument& document = workspace->document();
    const bool edited = !document.file().empty() && document.unsaved();
    setWindowTitle(document.title() + (edited ? " (edited)" : "") + " – Trigon");
}

/// With the picture on show if that is of another job of its kind, or else with its latest rival.
void MainWindow::compare(Run* run)
{
    Workspace& workspace = showWorkspace(run->job().kind->name);
    const bool isShown = workspace.shownResult() == run->result();
    Run* other = run;
    if (isShown || !workspace.shownJob() || workspace.shownJob()->kind != run->job().kind) {
        other = runs_.rivalOf(*run);
        if (!isShown) {
            workspace.follow(*run);
        }
    }
    workspace.display().record([&] { workspace.compareWith(*other); });
}

void MainWindow::reportEnd(const Run& run)
{
    if (run.state() == Run::State::Done) {
        start_->remember(run.result());
    } else if (run.state() == Run::State::Failed && !run.failure().refused) {
        showNotice(QString("Job #%1 failed. ").arg(run.number()) + run.failure().message);
    }
    if (leaving_ && runs_.runningCount() == 0) {
        close();
    }
}

void MainWindow::askAboutRunningJobs()
{
    const int count = runs_.runningCount();
    auto* question = new QMessageBox(QMessageBox::Question, "Trigon",
                                     count == 1 ? QString("A job is still running.")
                                                : QString("%1 jobs are still running.").arg(count),
                                     QMessageBox::NoButton, this);
    question->setInformativeText(
        "Jobs can go on without the window, which finds them again when it next opens.");
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* keep = question->addButton("Keep Running", QMessageBox::AcceptRole);
    const QPushButton* stop = question->addButton("Stop Jobs", QMessageBox::DestructiveRole);
    question->addButton("Don't Close", QMessageBox::RejectRole);
    question->setDefaultButton(keep);
    connect(question, &QMessageBox::finished, this, [this, question, keep, stop] {
        leaving_ = question->clickedButton() == keep || question->clickedButton() == stop;
        if (question->clickedButton() == stop && runs_.runningCount() > 0) {
            cancelAllAndClose();
        } else if (leaving_) {
            QTimer::singleShot(0, this, &MainWindow::close);
        }
    });
    question->open();
}

/// `reportEnd` closes the window when the last has stopped.
void MainWindow::cancelAllAndClose()
{
    for (Run* run : runs_.runs()) {
        run->cancel();
    }
    QTimer::singleShot(cancelPatienceMilliseconds, this, &MainWindow::close);
}

} // namespace trigon::app
