#include "app/lab/race_board.hpp"

#include "app/lab/recording.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"
#include "histogram/race/race_job.hpp"

#include <QPushButton>
#include <QSplitter>

#include <cmath>

namespace trigon::app::lab {
namespace {

struct Contender {
    const char* name;
    const char* label;
    views::CurveStyle style = views::CurveStyle::LineAndMarkers;
};

/// Where all bins fit, `hybrid` runs along `shared`, and markers would hide that curve.
constexpr std::array<Contender, 5> contenders{{{"global", "Global"},
                                               {"shared", "Shared"},
                                               {"hybrid", "Hybrid", views::CurveStyle::Line},
                                               {"warp", "Warp"},
                                               {"cub", "CUB", views::CurveStyle::Dashed}}};

/// The best of each row; NaN for a row that was not measured.
std::vector<double> bestRates(const Array& rates, std::size_t rows)
{
    std::vector<double> best(rows, NAN);
    for (std::size_t i = 0; i < rates.size(); ++i) {
        double& ofRow = best[i * rows / rates.size()];
        ofRow = std::fmax(ofRow, rates.at(i));
    }
    return best;
}

Job recordedJob()
{
    const int size = std::ilogb(recordedRace().at("values").at(0));
    return histogram::raceKind().accept(Value::Table{{"size", size}}, {});
}

} // namespace

RaceBoard::RaceBoard(EngineClient& engine)
    : engine_(engine), job_(recordedJob()), badge_(plainLabel({}, "badge")),
      caption_(new ElidedLabel("muted")), again_(new QPushButton("Race again"))
{
    const std::array details{"every bin alike", "nine in ten values equal",
                             "normal, in rising order", "normal, in random order"};
    std::vector<QWidget*> panels;
    for (const auto& data : choices(histogram::Traffic{})) {
        auto* chart = charts_.emplace_back(new views::Chart);
        chart->setObjectName(qString("race_" + data.name));
        chart->setPlaceholder("Not raced");
        auto* panel = new views::Panel({}, chart);
        panel->setTitle(qString(data.label), details.at(panels.size()));
        panels.push_back(panel);
        connect(chart, &views::Chart::pointPicked, this,
                [this, name = data.name](int curve, int point) {
                    shapes_->pick(name, contenders.at(curve).name);
                    shapes_->pickBins(point);
                });
    }
    badge_->setObjectName("raceOrigin");
    caption_->setObjectName("raceCaption");
    QHBoxLayout* header = rowLayout(nullptr, 8);
    header->addWidget(badge_);
    header->addWidget(caption_, 1);
    header->addWidget(again_);
    QVBoxLayout* layout = columnLayout(this, 6);
    layout->addLayout(header);
    layout->addWidget(
        views::split(Qt::Horizontal,
                     {{views::split(Qt::Vertical, {{panels[0], 1}, {panels[2], 1}}), 1},
                      {views::split(Qt::Vertical, {{panels[1], 1}, {panels[3], 1}}), 1},
                      {shapes_, 1}}),
        1);

    connect(again_, &QPushButton::clicked, this, &RaceBoard::start);
    connect(&engine, &EngineClient::ready, this, &RaceBoard::fill);
    connect(&engine, &EngineClient::deviceChanged, this, &RaceBoard::fill);
}

void RaceBoard::load(const Frame& race, const Job& job)
{
    delete request_;
    job_ = job;
    take(race, Origin::Measured);
}

void RaceBoard::showEvent(QShowEvent* /*event*/)
{
    fill();
}

/// A race would hold up the sliders of the other page.
void RaceBoard::hideEvent(QHideEvent* /*event*/)
{
    if (origin_ == Origin::Racing) {
        delete request_;
        origin_ = Origin::None;
    }
}

bool RaceBoard::canRace() const
{
    return engine_.info() && !engine_.info()->gpu.isEmpty() && engine_.device() != "cpu";
}

void RaceBoard::fill()
{
    again_->setVisible(canRace());
    if (!isVisible() || origin_ == Origin::Racing || origin_ == Origin::Measured) {
        return;
    }
    if (canRace() && automatic_) {
        start();
    } else {
        take(recordedRace(), Origin::Recording);
    }
}

void RaceBoard::start()
{
    delete request_;
    job_ = histogram::raceKind().accept(Value::Table{}, {});
    take({}, Origin::Racing);
    request_ = engine_.preview(job_, this);
    connect(request_, &Request::frameArrived, this,
            [this](const Frame& race) { take(race, Origin::Racing); });
    connect(request_, &Request::done, this,
            [this](const Frame& race) { take(race, Origin::Measured); });
    connect(request_, &Request::failed, this, [this](const Failure& failure) {
        automatic_ = false; // if it killed the worker, it would kill the next one too
        take(recordedRace(), Origin::Recording);
        caption_->setText(caption_->text() + " The race here failed: " + failure.message);
    });
}

void RaceBoard::take(const Frame& race, Origin origin)
{
    origin_ = origin;
    const bool recorded = origin == Origin::Recording;
    if (recorded) {
        job_ = recordedJob();
    }
    badge_->setText(recorded ? "Recorded" : origin == Origin::Racing ? "Racing" : "Measured");
    setLook(*badge_, recorded ? "warningBadge" : "badge");
    caption_->setText({});
    if (race.has("bins")) {
        caption_->setText(
            QString("on %1%2. The best launch shapes for %3 values; click a point for the others.")
                .arg(qString(race.attributes["gpu"].textOr("a GPU")),
                     recorded ? ", not measured here" : "",
                     qString(formatCount(std::llround(race.at("values").at(0))))));
    }
    drawRates(race);
    shapes_->load(race, origin != Origin::Racing);
    emit drawn();
}

void RaceBoard::drawRates(const Frame& race)
{
    views::Range rates;
    for (auto chart = charts_.begin(); const auto& data : choices(histogram::Traffic{})) {
        std::vector<views::Curve> curves;
        for (const auto& [name, label, style] : contenders) {
            if (const std::string dataset = data.name + '/' + name; race.has(dataset)) {
                const Array& bins = race.at("bins");
                curves.push_back({.name = label,
                                  .x = bins.toDoubles(),
                                  .y = bestRates(race.at(dataset), bins.size()),
                                  .style = style});
                for (const double rate : curves.back().y) {
                    rates.include(rate, views::Scale::Log);
                }
            }
        }
        (*chart++)->setCurves(std::move(curves));
    }
    for (views::Chart* chart : charts_) {
        chart->setAxes({"Bins", {}, views::Scale::Log},
                       {"Speed", "values/s", views::Scale::Log,
                        views::Range{rates.min / 1.6, rates.max * 1.6}});
    }
}

} // namespace trigon::app::lab
