#include "app/correlate/correlate_workspace.hpp"

#include "app/correlate/board.hpp"
#include "app/correlate/catalog_pane.hpp"
#include "app/correlate/compare_button.hpp"
#include "core/toml.hpp"
#include "correlation/job.hpp"
#include "correlation/questions.hpp"

#include <QPointer>
#include <QTimer>

namespace trigon::app {
namespace correlate {
namespace {

constexpr int pointBudget = 200'000;
constexpr int trianglesShown = 24;
/// Arrow keys repeat faster than this, so walking the bins asks only where it stops.
constexpr int samplingDelayMilliseconds = 120;

std::vector<const JobKind*> jobKinds()
{
    return {&correlation::tripletsKind(), &correlation::pairsKind(),
            &correlation::multipolesKind()};
}

Value suggestionsFor(const JobKind& kind)
{
    Value suggestions = parseToml("jackknife = 27\n"
                                  "ells = [0, 2, 4]\n"
                                  "cosmology = { omega_m = 0.31 }\n"
                                  "[bins]\n"
                                  "mu = { min = 0.0, max = 1.0, count = 20 }\n"
                                  "rp = { min = 0.5, max = 30.0, count = 15, scale = 'log' }\n"
                                  "pi = { min = 0.0, max = 40.0, count = 20 }\n"
                                  "r1 = { min = 2.0, max = 26.0, count = 12 }\n"
                                  "r2 = { min = 2.0, max = 26.0, count = 12 }\n"
                                  "r3 = { min = 2.0, max = 26.0, count = 12 }\n"
                                  "u = { min = 0.2, max = 1.0, count = 8 }\n"
                                  "v = { min = 0.0, max = 1.0, count = 10 }");
    if (&kind == &correlation::pairsKind()) {
        suggestions.setAt("bins.theta",
                          parseTomlValue("{ min = 0.05, max = 5.0, count = 16, scale = 'log' }"));
    } else if (&kind == &correlation::tripletsKind()) {
        suggestions.setAt("bins.r", parseTomlValue("{ min = 4.0, max = 16.0, count = 6 }"));
    }
    return suggestions;
}

/// Equal for jobs that get the same answer about their catalogs, and offer the same views of them.
Value catalogKey(const Job& job)
{
    Value key(Value::List{job.directory.string(), job.kind->name,
                          job.values["mode"].textOr("") == "theta"});
    for (const char* name : {"data", "randoms", "data2", "randoms2", "box", "cosmology"}) {
        key.append(job.values[name]);
    }
    return key;
}

class CorrelateWorkspace : public Workspace {
public:
    explicit CorrelateWorkspace(Workbench workbench)
        : Workspace(workbench, jobKinds()), study_(new Study({*document().job(), {}})),
          catalog_(
              new CatalogPane(engine(), [this](const Selected& selected) { confineTo(selected); }))
    {
        compare_ = new CompareButton(*study_, workbench, document());
        setViews(new Board(*study_, catalog_, compare_));
        study_->setParent(this); // after the panes, so that it is deleted after them
        connect(compare_, &CompareButton::failed, this, &Workspace::notice);

        const auto suggest = [this] {
            document().setSuggestions(suggestionsFor(document().kind()));
        };
        connect(&document(), &JobDocument::changed, this, suggest);
        suggest();

        samplingTimer_.setSingleShot(true);
        connect(&samplingTimer_, &QTimer::timeout, this, &CorrelateWorkspace::sampleTriangles);
        connect(study_, &Study::changed, this, &CorrelateWorkspace::planSampling);
    }

    void compareWith(Run& run) override { compare_->compareWithRun(run); }

protected:
    void showFrame(const Frame& frame, const Job& job) override
    {
        const bool anotherJob = !study_->hasValues() || !sameJob(job, study_->measurement().job());
        study_->setMeasurement({job, frame}, shownResult());
        if (anotherJob) {
            showCatalogsOf(job);
        }
    }

    void jobChanged(const Job& job) override
    {
        showCatalogsOf(job);
        if (!shownJob()) {
            study_->setMeasurement({job, {}});
        }
    }

private:
    void confineTo(const Selected& selected)
    {
        document().setValues(confined(document().values(), selected), "Correlate the Selection");
        preview();
    }

    /// Whole, with the job's selection drawn in them.
    void showCatalogsOf(Job job)
    {
        const Value within = job.values["within"];
        if (std::exchange(shownWithin_, within) != within && !within.isNull()) {
            catalog_->selection().setRegion(regionOf(within));
        }
        job.values.set("within", {});
        const Value key = catalogKey(job);
        if (std::exchange(wantedCatalogs_, key) == key) {
            return;
        }
        if (shownCatalogs_.isNull()) {
            catalog_->clear("Reading the catalog…");
        }
        const Request* request = ask(job, std::string(correlation::questions::catalog),
                                     Value::Table{{"budget", pointBudget}});
        connect(request, &Request::done, this, [this, job, key](const Frame& answer) {
            shownCatalogs_ = key;
            catalog_->setCatalogs(answer, job);
            planSampling();
        });
        connect(request, &Request::failed, this, [this](const Failure& failure) {
            dropCatalogs("The catalog cannot be shown. " + failure.message);
        });
        connect(request, &Request::cancelled, this, [this, key] {
            if (key == wantedCatalogs_) { // else a newer question has replaced it
                dropCatalogs("Reading was cancelled. Preview or Run reads the catalog again.");
            }
        });
    }

    void dropCatalogs(const QString& reason)
    {
        wantedCatalogs_ = shownCatalogs_ = {};
        catalog_->clear(reason);
        planSampling();
    }

    /// Null unless the picked bin can have triangles, in the very catalog that is on show.
    [[nodiscard]] Value samplingKey() const
    {
        const Measurement& measurement = study_->measurement();
        const views::BinIndex bin = study_->bin();
        if (measurement.subject() != Subject::Triplets || !study_->hasValues() ||
            !measurement.isPossible(bin) || catalogKey(measurement.job()) != shownCatalogs_) {
            return {};
        }
        const Value& job = measurement.job().values;
        return Value::List{shownCatalogs_, job["mode"], job["bins"], job["within"],
                           bin[0],         bin[1],      bin[2]};
    }

    void planSampling()
    {
        const Value key = samplingKey();
        if (std::exchange(sampled_, key) != key) {
            delete sampling_;
            catalog_->setTriangles({});
            samplingTimer_.start(samplingDelayMilliseconds);
        }
    }

    void sampleTriangles()
    {
        if (sampled_.isNull()) {
            return;
        }
        const views::BinIndex bin = study_->bin();
        const Value arguments =
            Value::Table{{"bin", Value::List{bin[0], bin[1], bin[2]}}, {"count", trianglesShown}};
        sampling_ = ask(study_->measurement().job(),
                        std::string(correlation::questions::sampleTriangles), arguments);
        connect(sampling_, &Request::done, this,
                [this](const Frame& answer) { catalog_->setTriangles(answer.at("triangles")); });
    }

    Study* study_;
    CatalogPane* catalog_;
    CompareButton* compare_ = nullptr;
    Value wantedCatalogs_;
    Value shownCatalogs_;
    Value shownWithin_;
    Value sampled_;
    QTimer samplingTimer_;
    QPointer<Request> sampling_;
};

} // namespace
} // namespace correlate

WorkspaceKind correlateWorkspace()
{
    return {"Correlate",
            correlate::jobKinds(),
            createWorkspace<correlate::CorrelateWorkspace>,
            {""},
            correlate::jobKinds()};
}

} // namespace trigon::app
