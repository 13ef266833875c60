#include "app/simulate/simulate_workspace.hpp"

#include "app/jobs/run_list.hpp"
#include "app/selection/selection_tool.hpp"
#include "app/session/display_state.hpp"
#include "app/simulate/correlate_dialog.hpp"
#include "app/simulate/playback.hpp"
#include "app/simulate/stage.hpp"
#include "app/simulate/stored_points.hpp"
#include "app/simulate/timeline_bar.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/toml.hpp"
#include "views/remember.hpp"

#include <QComboBox>
#include <QPushButton>

namespace trigon::app {
namespace simulate {
namespace {

/// Larger catalogs wait in Correlate, with their cost on show, until the user presses Run.
constexpr std::size_t mostPointsToRunAtOnce = 20'000;

std::vector<const JobKind*> jobKinds()
{
    return {&nbody::simulationKind(), &nbody::powerKind(), &nbody::halosKind(),
            &nbody::forcesKind()};
}

QString nameOf(const Run* run)
{
    return run == nullptr ? "Preview" : run->name();
}

class SimulateWorkspace : public Workspace {
public:
    explicit SimulateWorkspace(Workbench workbench)
        : Workspace(workbench, jobKinds()), runs_(workbench.runs),
          own_(new Playback(engine(), this)), other_(new Playback(engine(), this))
    {
        layOut();
        setLiveLimit(0);
        setSliderRange("cosmology.omega_m", 0.1, 1);
        setSliderRange("cosmology.h", 0.5, 1);
        setSliderRange("cosmology.omega_b", 0.01, 0.1);
        setSliderRange("cosmology.n_s", 0.7, 1.3);
        setSliderRange("cosmology.sigma8", 0.2, 1.5);
        setSliderRange("cosmology.w0", -1.6, -0.4);
        setSliderRange("cosmology.wa", -1, 1);
        setSliderRange("initial.redshift", 9, 199);
        document().setSuggestions(parseToml(
            "power = { mesh = 128, k = { min = 0.1, max = 4.0, count = 16, scale = 'log' } }"));

        connect(timeline_, &TimelineBar::timeChosen, own_, &Playback::seek);
        connect(own_, &Playback::changed, this, [this] {
            other_->seek(timeOf(own_->shown()));
            redraw_.start();
        });
        connect(other_, &Playback::changed, &redraw_, qOverload<>(&QTimer::start));
        redraw_.setSingleShot(true);
        connect(&redraw_, &QTimer::timeout, this, &SimulateWorkspace::draw);

        connect(resume_, &QPushButton::clicked, this, &SimulateWorkspace::resume);
        connect(correlate_, &QPushButton::clicked, this, &SimulateWorkspace::offerCatalogs);
        connect(compare_, &QComboBox::currentIndexChanged, this, &SimulateWorkspace::compare);
        connect(&runs_, &RunList::added, this, &SimulateWorkspace::updateControls);
        connect(&runs_, &RunList::ended, this, &SimulateWorkspace::updateControls);
        connect(&runs_, &RunList::added, this, [this] { display().renew(); });
        updateControls();
        views::remember(
            *compare_, "comparison",
            [this] {
                return other_->result().empty() ? Value()
                                                : Value::Table{{"file", other_->result().string()}};
            },
            [this](const Value& value) {
                const Run* run = runs_.runOf(value["file"].textOr(""));
                compare_->setCurrentIndex(
                    run == nullptr ? 0 : std::max(0, compare_->findData(run->number())));
            });
    }

    void compareWith(Run& run) override
    {
        compare_->setCurrentIndex(compare_->findData(run.number()));
    }

protected:
    void showFrame(const Frame& frame, const Job& job) override
    {
        const bool goesOn = timeOf(frame) && timeOf(own_->newest()) &&
                            shownResult() == own_->result() &&
                            (!shownResult().empty() || timeOf(frame) >= timeOf(own_->newest()));
        if (!goesOn) {
            own_->open(shownResult());
            timeline_->followNewest();
        }
        const bool isRun = job.kind == &nbody::simulationKind();
        bar_->setVisible(isRun);
        if (isRun) {
            const auto timeAt = [&](const char* key) {
                return -std::log1p(frame.attributes[key].number());
            };
            timeline_->setSpan(timeAt("view/start_redshift"), timeAt("view/redshift"),
                               timeAt("view/end_redshift"));
            timeline_->markOutputs(job.read<nbody::SimulationJob>().output.redshifts);
        }
        own_->advance(frame);
        updateControls();
    }

private:
    void layOut()
    {
        compare_->setAccessibleName("Compare");
        compare_->setToolTip("Show another run beside this one, at the same redshift");
        compare_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        compare_->addItem("Compare with…");
        resume_->setToolTip("Go on from where the run was stopped");
        correlate_->setToolTip("Make the particles or halos of an output the catalog of Correlate");
        QHBoxLayout* row = rowLayout(bar_, 8);
        row->addWidget(timeline_, 1);
        row->addWidget(resume_);
        row->addWidget(compare_);
        row->addWidget(correlate_);

        setViews(bar_, stage_);
    }

    [[nodiscard]] std::optional<RunSoFar> runSoFar() const
    {
        if (own_->result().empty() || !timeOf(own_->newest())) {
            return std::nullopt;
        }
        return RunSoFar{shownJob()->read<nbody::SimulationJob>(), own_->result(), own_->newest()};
    }

    [[nodiscard]] Act actOf(const Playback& playback) const
    {
        return {nameOf(runs_.runOf(playback.result())), playback.shown(), playback.latestHalos(),
                playback.newest()};
    }

    void draw()
    {
        const Frame& frame = own_->shown();
        timeline_->setShownRedshift(frame.attributes["view/redshift"].numberOr(0));
        try {
            stage_->display(actOf(*own_), timeOf(frame) ? actOf(*other_) : Act());
            const StoredPoints stored = storedPoints(frame, runSoFar(), *this);
            selection_->setCatalogs(stored.catalogs, stored.note);
        } catch (const std::exception& error) {
            emit notice(QString("The frame cannot be drawn. %1").arg(error.what()));
        }
    }

    void updateControls()
    {
        const Run* shown = runs_.runOf(own_->result());
        const std::optional<RunSoFar> run = runSoFar();
        resume_->setVisible(run && shown != nullptr && !shown->fruitful());
        correlate_->setEnabled(run && run->outputsMade() > 0);
        for (const Run* listed : runs_.runs()) {
            if (listed->job().kind == &nbody::simulationKind() &&
                compare_->findData(listed->number()) < 0) {
                compare_->addItem(nameOf(listed), listed->number());
            }
        }
        compare_->setEnabled(compare_->count() > 2);
    }

    void resume()
    {
        const Run& stopped = *runs_.runOf(own_->result());
        Job job = stopped.job();
        job.values.setAt("time.resume", true);
        follow(runs_.start(job, stopped.title(), stopped.result()));
    }

    void compare()
    {
        const auto chosen =
            std::ranges::find(runs_.runs(), compare_->currentData().toInt(), &Run::number);
        const bool none = compare_->currentIndex() == 0 || chosen == runs_.runs().end();
        compare_->setItemText(0, none ? "Compare with…" : "No comparison");
        delete comparison_;
        other_->open(none ? std::filesystem::path() : (*chosen)->result());
        redraw_.start();
        if (none) {
            return;
        }
        comparison_ = new QObject(this);
        other_->seek(timeOf(own_->shown()));
        const auto take = [this](const Frame& frame) { other_->advance(frame); };
        const Run* run = *chosen;
        connect(run, &Run::frameArrived, comparison_, take);
        if (run->frame()) {
            take(*run->frame());
        } else if (run->state() == Run::State::Done) {
            const Request* request =
                engine().read(run->result(), {"view", "accuracy"}, comparison_);
            connect(request, &Request::done, comparison_, take);
            connect(request, &Request::failed, this,
                    [this](const Failure& failure) { emit notice(failure.message); });
        }
    }

    void offerCatalogs()
    {
        auto* dialog = new CorrelateDialog(
            *runSoFar(), own_->shown().attributes["view/redshift"].numberOr(0), this);
        connect(dialog, &QDialog::accepted, this, [this, dialog] {
            const CatalogChoice choice = dialog->choice();
            emit handedOver(
                correlationJob(dialog->run(), choice), dialog->run().result.parent_path(),
                choice.count <= mostPointsToRunAtOnce, qString(titleOf(dialog->run(), choice)));
        });
        dialog->show();
    }

    RunList& runs_;
    Playback* own_;
    Playback* other_;
    QPointer<QObject> comparison_; ///< owns the connections and requests that feed `other_`
    QTimer redraw_;                ///< draws both runs' changes together
    Stage* stage_ = new Stage;
    SelectionTool* selection_ = new SelectionTool(stage_->cloud(), engine(), stage_->cloudPanel());
    QWidget* bar_ = new QWidget;
    TimelineBar* timeline_ = new TimelineBar;
    QPushButton* resume_ = new QPushButton("Resume");
    QComboBox* compare_ = new QComboBox;
    QPushButton* correlate_ = new QPushButton("Correlate this…");
};

} // namespace
} // namespace simulate

WorkspaceKind simulateWorkspace()
{
    return {"Simulate",
            simulate::jobKinds(),
            createWorkspace<simulate::SimulateWorkspace>,
            {},
            {&nbody::simulationKind()}};
}

} // namespace trigon::app
