#include "app/correlate/panes.hpp"

#include "app/correlate/covariance.hpp"
#include "app/correlate/figures.hpp"
#include "views/remember.hpp"
#include "views/segments.hpp"

#include <QCheckBox>
#include <QStackedWidget>

namespace trigon::app::correlate {
namespace {

constexpr int summaryPage = 0;
constexpr int ratioPage = 1;
constexpr int covariancePage = 2;

class SummaryPane : public views::Panel {
public:
    explicit SummaryPane(Study& study, QStackedWidget* pages = new QStackedWidget)
        : Panel("Summary", pages), study_(study), pages_(pages)
    {
        for (const auto& [view, name] : std::initializer_list<std::pair<QWidget*, const char*>>{
                 {summary_, "summary"}, {ratio_, "ratio"}, {covariance_, "covariance"}}) {
            view->setObjectName(name);
            pages->addWidget(view);
        }
        ratio_->setPlaceholder("The compared results have no curve through this bin.");

        allBins_->setStyleSheet("margin: 0 0 2px 8px");
        addControl(choice_);
        addFooter(allBins_);
        views::remember(*choice_, "summary_page");
        views::forgetColours(*covariance_);
        views::remember(
            *this, "covariance_colours",
            [this] { return coloursChosen_ ? toValue(covariance_->colourStyle()) : Value(); },
            [this](const Value& style) {
                coloursChosen_ = !style.isNull();
                covariance_->setColourStyle(views::colourStyleFrom(style));
                draw();
            });
        views::remember(*allBins_, "covariance_of_all_bins");

        connect(choice_, &views::Segments::chosen, this, &SummaryPane::draw);
        connect(allBins_, &QCheckBox::toggled, this, &SummaryPane::draw);
        connect(summary_, &views::Plot::clicked, this, &SummaryPane::pickAt);
        connect(covariance_, &views::HeatMap::colourStyleChosen, this,
                [this] { coloursChosen_ = true; });
        connect(&study, &Study::changed, this, &SummaryPane::draw);
        draw();
    }

private:
    void pickAt(QPointF point)
    {
        const Measurement& measurement = study_.measurement();
        const std::optional<int> bin = measurement.axes()[0].bins.find(point.x());
        if (measurement.subject() == Subject::Multipoles) {
            study_.pickAngle(std::round(point.x()));
        } else if (measurement.subject() == Subject::Pairs && bin) {
            study_.pickAlong(0, *bin);
        }
    }

    /// Offers the pages that have something to show, and turns to the ratio when it is new.
    void offerPages()
    {
        const bool comparing = !study_.comparisons().empty();
        const bool jackknife = !study_.measurement().job().values["jackknife"].isNull();
        if (comparing && !comparing_) {
            choice_->setCurrent(ratioPage);
        }
        comparing_ = comparing;
        if (!std::array{true, comparing, jackknife}.at(choice_->current())) {
            choice_->setCurrent(summaryPage);
        }
        choice_->setChoiceVisible(ratioPage, comparing);
        choice_->setChoiceVisible(covariancePage, jackknife);
        choice_->setVisible(comparing || jackknife);
        pages_->setCurrentIndex(choice_->current());
        allBins_->setVisible(choice_->current() == covariancePage &&
                             study_.measurement().rank() > 1);
    }

    void draw()
    {
        offerPages();
        const Figure summary = summaryFigure(study_);
        choice_->setTexts({summary.title, "Ratio", "Covariance"});
        summary.drawOn(*summary_);
        const bool needsAxis = study_.measurement().subject() == Subject::Triplets &&
                               study_.measurement().job().values.at("bins.xi_r").isNull();
        const bool needsRandoms = study_.measurement().job().values["randoms"].isNull();
        const char* const advice =
            needsRandoms ? "This count had no randoms, which ξ(r), ζ and Q need. Open or drop "
                           "their file, then run again."
                         : "Switch on the bins of ξ(r) to get it, and with it the reduced Q.";
        summary_->setPlaceholder(needsAxis ? advice : summary.title + " will appear here.");
        if (choice_->current() == covariancePage) {
            drawCovariance();
        } else if (choice_->current() == ratioPage) {
            ratioFigure(study_).drawOn(*ratio_);
            setTitle("Ratio");
        } else {
            const bool multipoles = study_.measurement().subject() == Subject::Multipoles;
            setTitle(summary.title, multipoles ? "summed over ℓ, at the picked r₁ and r₂" : "");
        }
    }

    void drawCovariance()
    {
        const Measurement& measurement = study_.measurement();
        const bool all = allBins_->isChecked() && measurement.rank() > 1;
        const int along = study_.curveAxis();
        const int picked =
            all ? static_cast<int>(study_.histogram().indexOf(study_.bin())) : study_.bin()[along];
        const views::PlotAxis axis =
            all ? views::PlotAxis{"bin"} : measurement.axes()[along].plotAxis();
        setTitle(measurement.subject() == Subject::Pairs ? "Covariance" : "Covariance of ζ");
        covariance_->setAxes(axis, axis);
        covariance_->setCells(correlationMatrix(study_, all));
        if (!coloursChosen_) {
            // Neighbouring bins often correlate so well that a map about zero would be all red.
            const views::Range range =
                views::ColourScale({}, covariance_->cells().values).scaling().range();
            covariance_->setColourStyle(
                {range.min < 0 ? views::ColourMap::Diverging : views::ColourMap::Cividis});
        }
        covariance_->setSelection(QPoint(picked, picked));
        const bool finished = study_.hasValues() && !measurement.isPartial();
        covariance_->setPlaceholder(finished ? "There are too many bins for a covariance matrix. "
                                               "The error bars give its diagonal."
                                             : "The covariance comes with the finished result.");
    }

    Study& study_;
    QStackedWidget* pages_;
    views::Segments* choice_ = new views::Segments({"", "", ""});
    views::Chart* summary_ = new views::Chart;
    views::Chart* ratio_ = new views::Chart;
    views::HeatMap* covariance_ = new views::HeatMap;
    QCheckBox* allBins_ = new QCheckBox("All bins, not only those of the curve");
    bool comparing_ = false;
    bool coloursChosen_ = false;
};

} // namespace

views::Panel* summaryPane(Study& study)
{
    return new SummaryPane(study);
}

} // namespace trigon::app::correlate
