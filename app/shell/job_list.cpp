#include "app/shell/job_list.hpp"

#include "app/client/hosts.hpp"
#include "app/remote/fetch_dialog.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QPlainTextEdit>
#include <QProgressBar>
#include <QScrollArea>
#include <QScrollBar>

namespace trigon::app {
namespace {

constexpr int mostFoldedLines = 3;
constexpr int unfoldedLines = 6;

int lineHeight(const QWidget& widget)
{
    return widget.fontMetrics().height() + 12;
}

const char* lookOf(const Run& run)
{
    switch (run.state()) {
    case Run::State::Running:
        return "";
    case Run::State::Done:
        return "success";
    case Run::State::Cancelled:
        return "muted";
    case Run::State::Failed:
        break;
    }
    return "error";
}

} // namespace

JobList::JobList(RunList& runs, std::vector<const JobKind*> compared)
    : runs_(runs), compared_(std::move(compared)),
      toggle_(flatButton({}, "Show all jobs and the log")), scroll_(new QScrollArea),
      log_(new QPlainTextEdit)
{
    setLook(*this, "jobs");
    auto* content = new QWidget;
    lines_ = columnLayout(content, 0);
    lines_->addStretch();
    scroll_->setWidget(content);
    scroll_->setWidgetResizable(true);
    scroll_->setFrameShape(QFrame::NoFrame);
    scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll_->setAccessibleName("Jobs");
    scroll_->viewport()->setAutoFillBackground(false);
    content->setAutoFillBackground(false);
    log_->setReadOnly(true);
    log_->setAccessibleName("Log");
    toggle_->setCheckable(true);
    toggle_->setFixedHeight(lineHeight(*this));
    setLook(*toggle_, "fold");

    QHBoxLayout* layout = rowLayout(this, 10);
    layout->setContentsMargins(10, 4, 10, 4);
    layout->addWidget(toggle_, 0, Qt::AlignTop);
    layout->addWidget(scroll_, 3);
    layout->addWidget(log_, 2);
    hide();

    connect(toggle_, &QToolButton::toggled, this, &JobList::fit);
    connect(&runs, &RunList::added, this, &JobList::add);
    connect(&runs, &RunList::ended, this, &JobList::fit);
}

void JobList::add(Run* run)
{
    lines_->insertWidget(0, makeLine(run));
    scroll_->verticalScrollBar()->setValue(0);
    showLog(run);
    fit();
    show();
}

QWidget* JobList::makeLine(Run* run)
{
    const QString name = QString("#%1").arg(run->number());
    auto* title = new ElidedLabel("heading");
    const QString host = hostOf(run->result());
    title->setText(name + ' ' + (host.isEmpty() ? host : host + ": ") + run->title());
    title->setToolTip(plainTip(qString(run->result().string())));
    title->setFixedWidth(32 * fontMetrics().horizontalAdvance('x'));
    auto* progress = new QProgressBar;
    progress->setAccessibleName("Progress of job " + name);
    progress->setTextVisible(false);
    progress->setFixedWidth(110);
    auto* state = new ElidedLabel;
    QToolButton* cancel = flatButton("Cancel", "Cancel job " + name);
    QToolButton* fetch = flatButton("Fetch", "Fetch the result of job " + name);
    QToolButton* compare = flatButton("Compare", "Compare job " + name);
    QToolButton* draw = flatButton("Show", "Show job " + name);
    QToolButton* restore = flatButton("Restore", "Restore the parameters of job " + name);
    QToolButton* log = flatButton("Log", "Show the log of job " + name);

    auto* line = new QWidget;
    line->setFixedHeight(lineHeight(*this));
    QHBoxLayout* layout = rowLayout(line, 8);
    for (QWidget* part : std::initializer_list<QWidget*>{title, progress, state, cancel, fetch,
                                                         compare, draw, restore, log}) {
        layout->addWidget(part, part == state ? 1 : 0);
    }
    const auto refresh = [=, this] {
        const int percent = static_cast<int>(100 * run->status().progress);
        progress->setValue(percent);
        progress->setVisible(run->running());
        state->setText((run->running() ? QString("%1% · ").arg(percent) : "") + run->describe());
        setLook(*state, lookOf(*run));
        cancel->setVisible(run->running());
        fetch->setVisible(isRemote(run->result()) && run->state() == Run::State::Done);
        compare->setVisible(std::ranges::count(compared_, run->job().kind) > 0 && run->fruitful() &&
                            runs_.rivalOf(*run) != nullptr);
        draw->setEnabled(run->fruitful() || run->frame());
    };
    refresh();
    connect(run, &Run::changed, line, refresh);
    connect(&runs_, &RunList::added, line, refresh);
    connect(&runs_, &RunList::ended, line, refresh);
    connect(compare, &QToolButton::clicked, this, [this, run] { emit compareRequested(run); });
    connect(cancel, &QToolButton::clicked, run, &Run::cancel);
    connect(fetch, &QToolButton::clicked, this,
            [this, run] { (new FetchDialog(runs_.engine(), *run, *window()))->show(); });
    connect(draw, &QToolButton::clicked, this, [this, run] { emit showRequested(run); });
    connect(restore, &QToolButton::clicked, this, [this, run] { emit restoreRequested(run); });
    connect(log, &QToolButton::clicked, this, [this, run] {
        showLog(run);
        toggle_->setChecked(true);
    });
    return line;
}

void JobList::showLog(Run* run)
{
    if (logged_ != nullptr) {
        disconnect(logged_, &Run::changed, this, nullptr);
    }
    logged_ = run;
    connect(run, &Run::changed, this, &JobList::refreshLog);
    refreshLog();
}

void JobList::refreshLog()
{
    if (!toggle_->isChecked()) {
        return;
    }
    const QString text = QString("Job #%1: %2\n")
                             .arg(logged_->number())
                             .arg(withTilde(qString(logged_->result().string()))) +
                         logged_->log().join('\n');
    if (text != log_->toPlainText()) {
        log_->setPlainText(text);
        log_->moveCursor(QTextCursor::End);
    }
}

/// Folded, it is just tall enough to reach the oldest run that is still going.
void JobList::fit()
{
    const bool open = toggle_->isChecked();
    const std::vector<Run*>& runs = runs_.runs();
    const auto reach = static_cast<int>(runs.end() - std::ranges::find_if(runs, &Run::running));
    const int height =
        lineHeight(*this) * (open ? unfoldedLines : std::clamp(reach, 1, mostFoldedLines));
    toggle_->setText(QString(open ? "▾ Jobs (%1)" : "▸ Jobs (%1)").arg(runs.size()));
    scroll_->setFixedHeight(height);
    scroll_->setVerticalScrollBarPolicy(open ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    log_->setFixedHeight(height);
    log_->setVisible(open);
    if (!open) {
        scroll_->verticalScrollBar()->setValue(0);
    }
    refreshLog();
}

} // namespace trigon::app
