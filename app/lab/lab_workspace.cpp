#include "app/lab/lab_workspace.hpp"

#include "app/export/exporter.hpp"
#include "app/forms/form.hpp"
#include "app/jobs/job_files.hpp"
#include "app/lab/binnings_board.hpp"
#include "app/lab/lesson_bar.hpp"
#include "app/lab/presentation.hpp"
#include "app/lab/race_board.hpp"
#include "app/lab/stops_editor.hpp"
#include "app/lab/table_board.hpp"
#include "app/lab/table_editor.hpp"
#include "app/shell/job_panel.hpp"
#include "app/widgets.hpp"
#include "core/toml.hpp"
#include "histogram/job.hpp"
#include "histogram/race/race_job.hpp"
#include "views/remember.hpp"

#include <QPushButton>
#include <QShortcut>
#include <QStackedWidget>

namespace trigon::app {
namespace lab {
namespace {

using histogram::binningsKind;
using histogram::histogramKind;
using histogram::raceKind;

std::vector<const JobKind*> jobKinds()
{
    return {&binningsKind(), &histogramKind(), &raceKind()};
}

class LabWorkspace : public Workspace {
public:
    explicit LabWorkspace(Workbench workbench)
        : Workspace(workbench, jobKinds()), race_(new RaceBoard(engine()))
    {
        setViews(layOut());
        equip([this](auto name, auto factory) { registerEditor(name, factory); },
              [this](auto key, double low, double high) { setSliderRange(key, low, high); });

        connect(&document(), &JobDocument::changed, this, &LabWorkspace::followKind);
        connect(page_, &views::Segments::chosen, this, &LabWorkspace::showPage);
        connect(race_, &RaceBoard::drawn, this, &LabWorkspace::nameJobOnShow);
        connect(lessons_, &LessonBar::started, this, &LabWorkspace::startLesson);
        connect(present_, &QPushButton::clicked, this, &LabWorkspace::togglePresentation);
        connect(new QShortcut(Qt::Key_F11, stage_), &QShortcut::activated, present_,
                &QPushButton::click);
        views::remember(*page_, "page");
        followKind();
    }

    /// A dropped table gets a histogram of its first column of numbers.
    bool openData(const std::filesystem::path& file) override
    {
        const Request* request = engine().inspect(file, this);
        connect(request, &Request::failed, this,
                [this](const Failure& failure) { emit notice(failure.message); });
        connect(request, &Request::done, this, [this, file](const Frame&, const Value& header) {
            const Value::List& columns = header.at("file.columns").list();
            const auto numeric = std::ranges::find_if(
                columns, [](const Value& column) { return column["type"] != "text"; });
            Value values = parseToml(histogramKind().starter);
            values.setAt("data.file", pathFrom(document().directory(), file));
            values.setAt("data.columns",
                         Value::List{numeric == columns.end() ? 0 : numeric - columns.begin()});
            document().setKind(histogramKind());
            setWithFittedAxes(document(), engine(), values, {0}, "Import Table");
        });
        return true;
    }

protected:
    void showFrame(const Frame& frame, const Job& job) override
    {
        if (job.kind == &binningsKind()) {
            binnings_->load(frame, job.read<histogram::BinningsJob>());
        } else if (job.kind == &histogramKind()) {
            table_->load(frame);
        } else {
            race_->load(frame, job);
        }
        if (job.kind != &raceKind()) {
            boardJob_ = job;
        }
        showKind(*job.kind);
        nameJobOnShow();
    }

private:
    enum Page : std::uint8_t { JobPage, RacePage };

    /// The workspace's form and the presentation's are set up alike.
    template <typename Register, typename SetRange>
    static void equip(Register registerEditor, SetRange setSliderRange)
    {
        registerEditor("stops", makeStopsEditor);
        registerEditor("binned_table", makeTableEditor);
        registerEditor("binned_axes", makeAxesEditor);
        setSliderRange("left.count", 1, histogram::mostBinsPerAxis);
        setSliderRange("right.count", 1, histogram::mostBinsPerAxis);
    }

    QWidget* layOut()
    {
        page_->setAccessibleName("Page");
        present_->setToolTip("Fill the screen, in large type (F11)");
        for (QWidget* board : std::array<QWidget*, 3>{binnings_, table_, race_}) {
            boards_->addWidget(board);
        }
        QHBoxLayout* bar = rowLayout(nullptr, 14);
        bar->addWidget(page_);
        bar->addWidget(lessons_);
        bar->addStretch();
        bar->addWidget(present_);
        QVBoxLayout* column = columnLayout(stage_, 6);
        column->setContentsMargins(6, 6, 6, 6);
        column->addLayout(bar);
        column->addWidget(lessons_->paragraph());
        column->addWidget(boards_, 1);

        auto* holder = new QWidget;
        home_ = columnLayout(holder);
        home_->addWidget(stage_, 1);
        return holder;
    }

    void followKind()
    {
        const JobKind& kind = document().kind();
        if (std::exchange(editedKind_, &kind) != &kind) {
            setLiveLimit(&kind == &binningsKind() ? INFINITY : &kind == &raceKind() ? 0 : 2);
            race_->setAutomatic(&kind != &raceKind());
            lessons_->end();
            showKind(kind);
        }
    }

    /// The page stays as the user chose it, until another kind of job comes.
    void showKind(const JobKind& kind)
    {
        if (std::exchange(shownKind_, &kind) == &kind) {
            return;
        }
        if (&kind != &raceKind()) {
            jobBoard_ = &kind == &binningsKind() ? static_cast<QWidget*>(binnings_) : table_;
            page_->setTexts({jobBoard_ == table_ ? "Histogram" : "Two binnings"});
        }
        showPage(&kind == &raceKind() ? RacePage : JobPage);
    }

    void showPage(int page)
    {
        page_->setCurrent(page);
        lessons_->setRaceShown(page == RacePage);
        boards_->setCurrentWidget(page == RacePage ? race_ : jobBoard_);
        if (!presentedForm_.isNull()) {
            presentedForm_->setVisible(page == JobPage);
        }
        // The race has no use for the form of another job.
        findChild<JobPanel*>()->setVisible(page == JobPage || &document().kind() == &raceKind());
        nameJobOnShow();
    }

    /// The title and the exports go by the page, which may not show the job computed last.
    void nameJobOnShow()
    {
        const std::optional<Job> job = page_->current() == RacePage ? race_->job() : boardJob_;
        const bool own = job && shownJob() && sameJob(*job, *shownJob());
        Exporter::of(*this).setGuestJob(own ? std::nullopt : job);
    }

    void startLesson(const Lesson& lesson)
    {
        if (lesson.job.empty()) {
            race_->shapes().pick("peaked", "shared");
            showPage(RacePage);
            return;
        }
        document().load(parseToml(lesson.job), document().directory(), lesson.name);
        binnings_->choose(BinningsBoard::usualTriangle);
        showKind(binningsKind());
        showPage(JobPage);
    }

    void togglePresentation()
    {
        if (!presentation_.isNull()) {
            presentation_->close();
            return;
        }
        Form* form = presentedForm_ = new Form(document(), engine());
        equip([=](auto name, auto factory) { form->registerEditor(name, factory); },
              [=](auto key, double low, double high) { form->setSliderRange(key, {low, high}); });
        presentation_ = new Presentation(*stage_, *home_, form);
        present_->setText("Leave");
        showPage(page_->current());
        connect(presentation_, &QDialog::finished, this, [this] {
            present_->setText("Present");
            presentation_.clear();
        });
    }

    BinningsBoard* binnings_ = new BinningsBoard;
    TableBoard* table_ = new TableBoard;
    RaceBoard* race_;
    QWidget* jobBoard_ = binnings_;
    std::optional<Job> boardJob_; ///< which `jobBoard_` shows
    const JobKind* editedKind_ = nullptr;
    const JobKind* shownKind_ = nullptr;

    QWidget* stage_ = new QWidget; ///< all that a presentation borrows
    QBoxLayout* home_ = nullptr;
    QStackedWidget* boards_ = new QStackedWidget;
    views::Segments* page_ = new views::Segments({"Two binnings", "Race the strategies"});
    LessonBar* lessons_ = new LessonBar;
    QPushButton* present_ = new QPushButton("Present");
    QPointer<Presentation> presentation_;
    QPointer<Form> presentedForm_;
};

} // namespace
} // namespace lab

WorkspaceKind labWorkspace()
{
    return {"Binning lab", lab::jobKinds(), createWorkspace<lab::LabWorkspace>, {}};
}

} // namespace trigon::app
