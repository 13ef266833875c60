#pragma once

#include "app/client/engine_client.hpp"
#include "app/forms/editor.hpp"
#include "app/jobs/job_document.hpp"

#include <QWidget>

#include <algorithm>

class QSplitter;

namespace trigon::app {

class DisplayState;
class JobPanel;
class JobSession;
class Run;
class RunList;

/// What all workspaces of a window share.
struct Workbench {
    EngineClient& engine;
    RunList& runs;
};

/// One tab of the window: the job's form, its cost and Preview and Run on the left, and on the
/// right the views that a subclass supplies. This base keeps the picture in step with the job. It
/// previews cheap jobs as their parameters move, follows runs, and labels the picture as partial
/// or stale.
///
/// A subclass's constructor registers its editors and calls `setViews`; the form is built later.
/// Its choices of display are saved and undone if it declares them with views/remember.hpp.
class Workspace : public QWidget {
    Q_OBJECT
public:
    [[nodiscard]] JobDocument& document() const { return *document_; }
    [[nodiscard]] EngineClient& engine() const { return workbench_.engine; }
    [[nodiscard]] DisplayState& display() const { return *display_; }

    /// Computes the job in the worker, without storing it. Like `run`, it does nothing but point
    /// at the fault while the job is invalid.
    void preview();
    /// Starts a detached run, which joins the job list, and follows it.
    Run* run();
    /// Stops the preview or the followed run.
    void stop();
    /// Takes text that is still being typed into the job.
    void commitTyping();
    /// Puts the cursor in the form's search field.
    void startSearch();
    /// Shows a run's frames as they come, or its result.
    void follow(Run& run);
    /// Shows a run beside the picture. Only those of the kinds in `WorkspaceKind::comparedJobs`
    /// come.
    virtual void compareWith(Run& /*run*/) {}

    /// Takes a dropped or opened file that is neither job nor result, such as a mesh, into the job.
    /// False if it is of no use here. By default, a job's first catalog takes it through the import
    /// dialog.
    virtual bool openData(const std::filesystem::path& file);

    /// The job behind the picture, which may differ from the document's; nothing before the first.
    [[nodiscard]] const std::optional<Job>& shownJob() const;
    /// The result file of the run behind the picture, finished or not; empty for a preview.
    [[nodiscard]] std::filesystem::path shownResult() const;
    /// Whether a preview or the followed run is still computing.
    [[nodiscard]] bool busy() const;

signals:
    /// Emit it to open `content` (of a job file, with `kind`) in the workspace of its kind.
    void handedOver(const trigon::Value& content, const std::filesystem::path& directory, bool run,
                    const QString& title = {});
    /// Emit it for a line of plain text in the window's banner.
    void notice(const QString& text);
    /// After each `showFrame`.
    void frameShown(const trigon::Frame& frame);

protected:
    /// With several kinds, the form offers a choice between them.
    Workspace(Workbench workbench, std::vector<const JobKind*> kinds);

    /// Takes ownership of the right-hand side.
    void setViews(QWidget* views);
    /// The same with the usual margins, and a row of controls above unless `bar` is null.
    void setViews(QWidget* bar, QWidget* views);

    /// Draws a frame or a finished result of `job`, in place of what was there. A frame has the
    /// attribute `partial`. An `Error` thrown here, for a missing array say, becomes a notice.
    virtual void showFrame(const Frame& frame, const Job& job) = 0;
    /// The document holds another valid job, and has rested for a moment. The place to `ask` for
    /// what can be drawn without running it, such as the catalog or the sample.
    virtual void jobChanged(const Job& /*job*/) {}

    /// Asks the solver about `job`; connect to the request's `done`. A newer question of the same
    /// name replaces an unanswered one. A refusal shows in the form.
    Request* ask(const Job& job, const std::string& question, const Value& arguments = {});
    /// Shows progress and Cancel if a request of your own reads a large file. `ask` does so itself.
    void watchReading(Request& request);
    /// Datasets or groups of `shownResult`.
    Request* read(const std::vector<std::string>& names);

    /// For fields whose `Field::editor` is `name`. "axis" and "catalog" are built in.
    void registerEditor(const std::string& name, EditorFactory factory);
    /// A real whose declaration has both bounds gets a slider. This gives one to any number, or
    /// narrows it; `key` is dotted, without list indices.
    void setSliderRange(const std::string& key, double lowest, double highest);
    /// Jobs estimated to take no longer rerun as parameters move. 2 s unless set; 0 for never;
    /// infinity for always, without waiting for an estimate.
    void setLiveLimit(double seconds);

    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool readyToCompute();
    void draw(const Frame& frame, const Job& job);

    Workbench workbench_;
    JobDocument* document_;
    JobSession* session_;
    JobPanel* panel_;
    QSplitter* splitter_;
    DisplayState* display_;
};

template <typename Subclass>
Workspace* createWorkspace(Workbench workbench)
{
    return new Subclass(workbench);
}

/// What the window knows of a workspace before it builds it, which it does on first use.
struct WorkspaceKind {
    QString name; ///< on its tab
    std::vector<const JobKind*> jobs;
    Workspace* (*create)(Workbench workbench) = nullptr;
    /// Lower-case endings of the data files that it opens, such as ".stl"; "" stands for any file
    /// that no other workspace names.
    QStringList dataSuffixes;
    /// Those of its jobs whose runs it can compare.
    std::vector<const JobKind*> comparedJobs;

    [[nodiscard]] bool opensJob(const std::string& jobKind) const
    {
        return std::ranges::count(jobs, jobKind, &JobKind::name) > 0;
    }
};

/// The workspaces in the order of their tabs; workspaces.cpp lists them.
std::vector<WorkspaceKind> workspaceKinds();

} // namespace trigon::app
