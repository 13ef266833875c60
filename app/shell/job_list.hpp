#pragma once

#include "app/jobs/run_list.hpp"

#include <QFrame>

class QPlainTextEdit;
class QScrollArea;
class QToolButton;
class QVBoxLayout;

namespace trigon::app {

/// The strip at the foot of the window: a line for each run, newest first. Unfolded, it lists more
/// of them, with the log of one. It is hidden until there is a run.
class JobList : public QFrame {
    Q_OBJECT
public:
    /// Runs of the `compared` kinds get a Compare button once there are two.
    JobList(RunList& runs, std::vector<const JobKind*> compared);

signals:
    void showRequested(trigon::app::Run* run);
    void compareRequested(trigon::app::Run* run);
    void restoreRequested(trigon::app::Run* run);

private:
    void add(Run* run);
    QWidget* makeLine(Run* run);
    void showLog(Run* run);
    void refreshLog();
    void fit();

    RunList& runs_;
    std::vector<const JobKind*> compared_;
    QToolButton* toggle_;
    QScrollArea* scroll_;
    QVBoxLayout* lines_;
    QPlainTextEdit* log_;
    Run* logged_ = nullptr;
};

} // namespace trigon::app
