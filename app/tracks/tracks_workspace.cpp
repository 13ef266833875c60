#include "app/tracks/tracks_workspace.hpp"

#include "app/file_chooser.hpp"
#include "app/forms/form.hpp"
#include "app/strings.hpp"
#include "app/tracks/detector_scene.hpp"
#include "app/tracks/hit_files.hpp"
#include "app/tracks/hit_pane.hpp"
#include "app/tracks/legend.hpp"
#include "app/tracks/projection_plot.hpp"
#include "app/tracks/score_pane.hpp"
#include "app/tracks/stage_bar.hpp"
#include "app/widgets.hpp"
#include "views/remember.hpp"

#include <QSplitter>
#include <QTimer>

namespace trigon::app {
namespace tracks {
namespace {

class TracksWorkspace : public Workspace {
public:
    explicit TracksWorkspace(Workbench workbench) : Workspace(workbench, {&tracking::seedingKind()})
    {
        layOut();
        setSliderRange("field", 0.5, 6);
        setSliderRange("generate.pileup", 0, 200);
        setSliderRange("cuts.pt_min", 0.2, 3);
        setSliderRange("cuts.z0_max", 5, 300);
        setSliderRange("cuts.theta_max", 0.0001, 0.01);
        setSliderRange("cuts.triplet_pt_min", 0.1, 3);
        setSliderRange("cuts.dca_max_inner", 0.05, 5);
        setSliderRange("cuts.dca_max_outer", 0.05, 5);
        setSliderRange("truth_pt_min", 0, 3);
        Form& form = *findChild<Form*>();
        form.setRivals("generate", {"data", "truth"});
        form.setRivals("data", {"generate"});

        connect(bar_, &StageBar::eventChosen, this, &TracksWorkspace::fetchEvent);
        grace_.setSingleShot(true);
        connect(&grace_, &QTimer::timeout, this, &TracksWorkspace::fetchEvent);
        connect(source_, &QToolButton::clicked, this, &TracksWorkspace::switchSource);
        connect(&document(), &JobDocument::changed, this, &TracksWorkspace::labelSource);
        labelSource();
        views::remember(
            *this, "picked_hit",
            [this] { return display_->picked() ? Value(*display_->picked()) : Value(); },
            [this](const Value& hit) {
                const auto index = static_cast<int>(std::clamp(hit.numberOr(-1), -1.0, 1e9));
                display_->pick(index);
                restoredPick_ = answered_ ? std::nullopt : std::optional(index);
            });
    }

    bool openData(const std::filesystem::path& file) override
    {
        Request* request = engine().inspect(file, this);
        watchReading(*request);
        connect(request, &Request::done, this, [this, file](const Frame&, const Value& header) {
            document().setValues(
                withFile(document().values(), document().directory(), file, header["file"]),
                "Open " + qString(file.filename().string()));
        });
        connect(request, &Request::failed, this,
                [this](const Failure& failure) { emit notice(failure.message); });
        return true;
    }

protected:
    void showFrame(const Frame& frame, const Job& job) override
    {
        score_->display(frame, job);
        if (!job.values["data"].isNull() && frame.attributes["partial"].isNull() &&
            !document().dragging()) {
            asked_.reset(); // the file may have changed under the same job
            fetchEvent();
        }
        if (!shownResult().empty()) { // a preview's job has been through `jobChanged`, or will be
            jobChanged(job);
        }
    }

    void jobChanged(const Job& job) override
    {
        wanted_ = job;
        fetchEvent();
    }

private:
    void layOut()
    {
        using Plane = ProjectionPlot::Plane;
        auto* scene = new DetectorScene(*display_);
        auto* transverse = new ProjectionPlot(*display_, Plane::XY);
        auto* lengthwise = new ProjectionPlot(*display_, Plane::RZ);
        auto* detector = new views::Panel("Detector", scene);
        detector->addFooter(makeLegend(*display_));
        QSplitter* upper = views::split(
            Qt::Horizontal, {{detector, 3}, {new views::Panel("Along the beam", transverse), 2}});
        QSplitter* lower =
            views::split(Qt::Horizontal, {{new views::Panel("From the side", lengthwise), 35},
                                          {hitPane(*display_), 39},
                                          {score_, 26}});
        QSplitter* rows = views::split(Qt::Vertical, {{upper, 3}, {lower, 2}});
        views::remember(*upper, "upper_panels");
        views::remember(*lower, "lower_panels");
        views::remember(*rows, "rows");

        bar_->layout()->addWidget(source_);
        setViews(bar_, rows);
    }

    /// A question has a moment to be answered, or a steady drag would cancel them all.
    void fetchEvent()
    {
        const int index = bar_->eventIndex();
        if (!wanted_ || grace_.isActive() ||
            (asked_ && sameJob(*asked_, *wanted_) && askedIndex_ == index)) {
            return;
        }
        asked_ = wanted_;
        askedIndex_ = index;
        answered_ = false;
        const Request* request =
            ask(*wanted_, tracking::eventQuestion, Value::Table{{"index", index}});
        connect(request, &Request::done, this, [this, job = *wanted_](const Frame& answer) {
            grace_.start(0);
            answered_ = true;
            display_->setEvent({answer, job.read<tracking::SeedingJob>()});
            if (restoredPick_) {
                display_->pick(std::exchange(restoredPick_, std::nullopt));
            }
        });
        connect(request, &Request::failed, this, [this] { display_->setEvent({}); });

        grace_.start(std::chrono::milliseconds(400));
    }

    [[nodiscard]] bool generates() const { return document().values()["data"].isNull(); }

    void labelSource()
    {
        source_->setText(generates() ? "Open hits…" : "Generate events");
        source_->setAccessibleName(source_->text());
    }

    void switchSource()
    {
        if (!generates()) {
            document().setValues(
                withGeneratedEvents(document().values(), document().suggestion("generate")),
                "Generate events");
            return;
        }
        chooseFileToOpen(*this, {"Open Hits"},
                         [this](const std::filesystem::path& file) { openData(file); });
    }

    Display* display_ = new Display(this);
    StageBar* bar_ = new StageBar(*display_);
    QToolButton* source_ = flatButton({});
    ScorePane* score_ = new ScorePane;
    std::optional<Job> wanted_; ///< whose event should be on show
    std::optional<Job> asked_;
    int askedIndex_ = 0;
    bool answered_ = false;
    std::optional<int> restoredPick_; ///< of an event that has not arrived yet
    QTimer grace_;
};

} // namespace
} // namespace tracks

WorkspaceKind tracksWorkspace()
{
    return {"Tracks",
            {&tracking::seedingKind()},
            createWorkspace<tracks::TracksWorkspace>,
            {"hits.csv", "hits.csv.gz", "truth.csv", "truth.csv.gz"}};
}

} // namespace trigon::app
