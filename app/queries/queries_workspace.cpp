#include "app/queries/queries_workspace.hpp"

#include "app/jobs/job_files.hpp"
#include "app/queries/figures.hpp"
#include "app/selection/selection_tool.hpp"
#include "app/shell/examples.hpp"
#include "app/widgets.hpp"
#include "search/job.hpp"
#include "search/questions.hpp"
#include "views/panel.hpp"
#include "views/remember.hpp"
#include "views/segments.hpp"

#include <QFormLayout>
#include <QSplitter>

namespace trigon::app {
namespace queries {
namespace {

constexpr std::size_t mostOutlines = 24;

/// Equal for jobs that have the same picture.
Value pictureKey(const Job& job)
{
    Value key(Value::List{job.directory.string()});
    for (const char* name : {"data", "queries", "box", "shape", "half_width", "radius"}) {
        key.append(job.values[name]);
    }
    return key;
}

class QueriesWorkspace : public Workspace {
public:
    explicit QueriesWorkspace(Workbench workbench) : Workspace(workbench, {&search::queryKind()})
    {
        cloud_->setObjectName("points");
        cloud_->setPlaceholder("The points will appear here.");
        choice_->setAccessibleName("Show");
        panel_->addControl(choice_);
        tool_ = new SelectionTool(*cloud_, engine(), *panel_);
        spread_->setObjectName("counts");
        spread_->setPlaceholder("Press Preview or Run to count the points in each query.");
        spread_->setAxes({"Points in a query"}, {"Share of the queries", "%"});
        auto* work = new QWidget;
        work->setLayout(report_);
        report_->setHorizontalSpacing(16);
        auto* counts = new views::Panel({}, spread_);
        counts->setTitle("Distribution", "of the counts");
        counts->addFooter(work);

        QSplitter* all = views::split(Qt::Horizontal, {{panel_, 65}, {counts, 35}});
        setViews(nullptr, all);
        setLiveLimit(1);
        views::remember(*all, "pane_widths");
        views::remember(*choice_, "shown_points");
        connect(choice_, &views::Segments::chosen, this, &QueriesWorkspace::drawCloud);
        connect(cloud_, &views::View::themeChanged, this, &QueriesWorkspace::drawOutlines);
        startWithExample();
    }

    bool openData(const std::filesystem::path& file) override
    {
        document().set("data", Value::Table{{"file", pathFrom(document().directory(), file)}});
        return true;
    }

protected:
    void showFrame(const Frame& frame, const Job& job) override
    {
        frame_ = frame;
        frameKey_ = pictureKey(job);
        spread_->setCurves({countShares(frame)});
        while (report_->rowCount() > 0) {
            report_->removeRow(0);
        }
        for (const auto& [name, value] : workReport(frame, !shownResult().empty())) {
            QLabel* label = plainLabel(value);
            label->setObjectName(name);
            report_->addRow(plainLabel(name, "muted"), label);
        }
        showPictureOf(job);
        drawCloud();
    }

    void jobChanged(const Job& job) override
    {
        if (!shownJob() || shownJob()->values["data"] != job.values["data"] ||
            shownJob()->directory != job.directory) {
            showPictureOf(job);
        }
    }

private:
    /// The kind's own starter names a file that need not exist.
    void startWithExample()
    {
        try {
            for (const Example& example : examples()) {
                if (example.content["kind"] == search::queryKind().name) {
                    document().load(example.content, unpackExamples(), example.name);
                }
            }
        } catch (const Error& error) {
            cloud_->setPlaceholder(error.what());
        }
    }

    void showPictureOf(const Job& job)
    {
        if (const Value key = pictureKey(job); std::exchange(wantedKey_, key) == key) {
            return;
        }
        const Request* request = ask(job, std::string(search::questions::picture));
        connect(request, &Request::done, this, [this, job](const Frame& picture) {
            const bool flat = picture.attributes["dimensions"] == 2;
            if (std::exchange(flat_, flat) != flat) {
                cloud_->setHome(flat ? views::Viewpoint{-90, 90} : views::Viewpoint());
            }
            picture_ = picture;
            pictured_ = job;
            cloud_->setPlaceholder("There are no rows to show.");
            drawCloud();
        });
        connect(request, &Request::failed, this, [this](const Failure& failure) {
            wantedKey_ = {};
            pictured_.reset();
            panel_->setTitle("Points");
            cloud_->setPlaceholder("The points cannot be shown. " + failure.message);
            cloud_->setPoints({});
            tool_->setCatalogs({});
        });
    }

    [[nodiscard]] bool showsCounts() const
    {
        return choice_->current() == 0 && pictureKey(*pictured_) == frameKey_;
    }

    void drawCloud()
    {
        if (!pictured_) {
            return;
        }
        try {
            cloud_->setPoints(showsCounts() ? countedCentres(picture_, frame_, *pictured_)
                                            : dataPoints(picture_, *pictured_));
        } catch (const Error& error) {
            emit notice(error.what());
        }
        // Correlate takes only points in three dimensions.
        tool_->setCatalogs({selectableTable(pictured_->values, pictured_->directory, "points",
                                            flat_ ? nullptr : this)});
        drawOutlines();
    }

    void drawOutlines()
    {
        if (!pictured_) {
            return;
        }
        const bool counts = showsCounts();
        const auto queries = static_cast<std::size_t>(picture_.at("queries/rows").at(0));
        const std::size_t outlined = counts ? 0 : std::min(queries, mostOutlines);
        const QColor colour = cloud_->theme().amongPoints;
        cloud_->setPart(
            "queries", views::Outlines{queryOutlines(picture_, *pictured_, outlined), colour, 1.4});
        panel_->setTitle(counts ? "Counts" : "Points",
                         counts ? "at the centres of the queries"
                                : QString("with %1 of the queries").arg(outlined));
    }

    views::PointCloud* cloud_ = new views::PointCloud;
    views::Panel* panel_ = new views::Panel("Points", cloud_);
    views::Segments* choice_ = new views::Segments({"Counts", "Points"});
    views::Chart* spread_ = new views::Chart;
    QFormLayout* report_ = new QFormLayout;
    SelectionTool* tool_ = nullptr;
    Frame frame_;
    Value frameKey_;
    Frame picture_;
    std::optional<Job> pictured_; ///< the job of `picture_`
    Value wantedKey_;
    bool flat_ = false;
};

} // namespace
} // namespace queries

WorkspaceKind queriesWorkspace()
{
    return {"Queries", {&search::queryKind()}, createWorkspace<queries::QueriesWorkspace>, {}};
}

} // namespace trigon::app
