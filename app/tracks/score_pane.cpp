#include "app/tracks/score_pane.hpp"

#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"

#include <QGridLayout>

namespace trigon::app::tracks {
namespace {

constexpr std::size_t longestTrail = 40;

QString countText(double count)
{
    return std::isfinite(count) ? qString(formatCount(std::llround(count))) : "–";
}

double totalOf(const Array& counts)
{
    const std::vector<double> values = counts.toDoubles();
    return std::reduce(values.begin(), values.end());
}

QString percentText(double share)
{
    const int decimals = share == 0 || share == 1 ? 0 : (share > 0.999 ? 2 : 1);
    return std::isnan(share) ? "–" : QString::number(100 * share, 'f', decimals) + '%';
}

} // namespace

ScorePane::ScorePane(QWidget* content) : Panel("All events", content)
{
    auto* grid = new QGridLayout;
    grid->setContentsMargins(8, 0, 4, 0);
    grid->setVerticalSpacing(0);
    for (int column = 0; Figure& figure : figures_) {
        figure = {plainLabel({}, "subtitle"), new ElidedLabel("muted")};
        figure.value->setObjectName(column == 0 ? "efficiency" : "fake rate");
        figure.value->setMinimumWidth(40);
        grid->addWidget(figure.value, 0, column);
        grid->addWidget(figure.caption, 1, column);
        grid->setColumnStretch(column, column == 0 ? 6 : 5);
        ++column;
    }
    chart_->setObjectName("score");
    chart_->setPlaceholder("Efficiency and fake rate will appear here.");
    QVBoxLayout* layout = columnLayout(content, 0);
    layout->addLayout(grid);
    layout->addWidget(chart_, 1);
}

void ScorePane::display(const Frame& frame, const Job& job)
{
    const std::size_t events = frame.at("events").size();
    setTitle(events == 1 ? "1 event" : countText(static_cast<double>(events)) + " events",
             countText(frame.at("mean_doublets").at(0)) + " doublets each");
    if (frame.has("efficiency")) {
        showTradeOff(frame, job);
    } else {
        showEvents(frame);
    }
}

void ScorePane::showTradeOff(const Frame& frame, const Job& job)
{
    const double efficiency = frame.at("efficiency").at(0);
    const double fakeRate = frame.at("fake_rate").at(0);
    const auto share = [&](const char* part, const char* whole) {
        return countText(totalOf(frame.at(part))) + " of " + countText(totalOf(frame.at(whole)));
    };
    figures_[0].value->setText(percentText(efficiency) + " found");
    figures_[0].caption->setText(share("n_found", "n_reconstructable"));
    figures_[1].value->setText(percentText(fakeRate) + " fake");
    figures_[1].caption->setText(share("n_fake", "n_quadruplets"));

    if (std::exchange(trailSource_, job.values["data"]) != job.values["data"]) {
        trail_.x.clear();
        trail_.y.clear();
    }
    if (frame.attributes["partial"].isNull() && std::isfinite(efficiency + fakeRate)) {
        for (const auto& [values, latest] :
             {std::pair{&trail_.x, fakeRate}, {&trail_.y, efficiency}}) {
            values->push_back(100 * latest);
            values->erase(values->begin(), values->end() - std::min(values->size(), longestTrail));
        }
    }
    views::Range fakes{0, std::max(10.0, 120 * fakeRate)};
    views::Range found{std::min(95.0, 110 * efficiency - 10), 100};
    for (std::size_t i = 0; i < trail_.x.size(); ++i) {
        fakes.max = std::max(fakes.max, 1.1 * trail_.x[i]);
        found.min = std::min(found.min, 1.1 * trail_.y[i] - 10);
    }
    found.max += found.span() / 10;
    chart_->setAxes({"fake rate", "%", views::Scale::Linear, fakes},
                    {"efficiency", "%", views::Scale::Linear, found});
    chart_->setCurves({trail_,
                       {.x = {100 * fakeRate},
                        .y = {100 * efficiency},
                        .style = views::CurveStyle::Markers,
                        .colour = 0}});
    chart_->setOverlays({.markers = {{{100 * fakeRate, 100 * efficiency}, {}}}});
}

void ScorePane::showEvents(const Frame& frame)
{
    figures_[0].value->setText(countText(totalOf(frame.at("n_quadruplets"))) + " seeds");
    figures_[0].caption->setText("no truth");
    figures_[1].value->setText(countText(totalOf(frame.at("n_links"))) + " links");
    figures_[1].caption->clear();
    chart_->setAxes({"hits"}, {"doublets"});
    chart_->setOverlays({});
    chart_->setCurves({{.name = "Events",
                        .x = frame.at("n_hits").toDoubles(),
                        .y = frame.at("n_doublets").toDoubles(),
                        .style = views::CurveStyle::Markers}});
}

} // namespace trigon::app::tracks
