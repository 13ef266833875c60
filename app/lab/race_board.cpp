#include "app/lab/race_board.hpp"

#include "app/lab/recording.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"
#include "histogram/job.hpp"
#include "histogram/race/race_job.hpp"
#include "views/remember.hpp"

#include <QComboBox>
#include <QPushButton>
#include <QSplitter>

#include <cmath>
#include <numbers>

namespace trigon::app::lab {
namespace {

template <typename Choice>
QComboBox* comboOf(const QString& name)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    for (const NamedChoice<Choice>& choice : choices(Choice{})) {
        if (choice.name != "auto") {
            box->addItem(qString(choice.label), qString(choice.name));
        }
    }
    return box;
}

std::string nameAt(const QComboBox& box, int index)
{
    return box.itemData(index).toString().toStdString();
}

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

/// Where all bins fit, `hybrid` runs along `shared`, and its markers would hide that curve.
views::CurveStyle styleOf(const std::string& contender)
{
    if (contender == "cub") {
        return views::CurveStyle::Dashed;
    }
    return contender == "hybrid" ? views::CurveStyle::Line : views::CurveStyle::LineAndMarkers;
}

/// Cells of equal width on a logarithmic axis, about values that double.
std::pair<Axis, views::PlotAxis> doublingAxis(const Array& values, const QString& name)
{
    views::PlotAxis axis{name, {}, views::Scale::Log};
    std::vector<double> edges{values.at(0) / std::numbers::sqrt2};
    for (const double value : values.toDoubles()) {
        edges.push_back(value * std::numbers::sqrt2);
        axis.ticks.push_back({value, QString::number(value)});
    }
    return {Axis(edges), axis};
}

} // namespace

RaceBoard::RaceBoard(EngineClient& engine)
    : engine_(engine), badge_(plainLabel({}, "badge")), caption_(new ElidedLabel("muted")),
      again_(new QPushButton("Race again")), data_(comboOf<histogram::Traffic>("Data")),
      strategy_(comboOf<histogram::Strategy>("Strategy")), bins_(new QComboBox)
{
    const std::array details{"every bin alike", "nine in ten values equal",
                             "normal, in rising order", "normal, in random order"};
    std::vector<QWidget*> panels;
    for (int data = 0; data < data_->count(); ++data) {
        auto* chart = charts_.emplace_back(new views::Chart);
        chart->setObjectName("race_" + data_->itemData(data).toString());
        chart->setPlaceholder("Not raced");
        auto* panel = new views::Panel({}, chart);
        panel->setTitle(data_->itemText(data), details.at(data));
        panels.push_back(panel);
        connect(chart, &views::Chart::pointPicked, this, [this, data](int curve, int point) {
            data_->setCurrentIndex(data);
            strategy_->setCurrentIndex(curve < strategy_->count() ? curve
                                                                  : strategy_->currentIndex());
            bins_->setCurrentIndex(point);
        });
    }
    pick("uniform", "hybrid");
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
                      {makeShapesPanel(), 1}}),
        1);

    connect(again_, &QPushButton::clicked, this, &RaceBoard::start);
    connect(&engine, &EngineClient::ready, this, &RaceBoard::fill);
    connect(&engine, &EngineClient::deviceChanged, this, &RaceBoard::fill);
}

QWidget* RaceBoard::makeShapesPanel()
{
    shapes_->setObjectName("launch_shapes");
    bins_->setAccessibleName("Bins");
    auto* choices = new QWidget;
    QHBoxLayout* row = rowLayout(choices, 4);
    row->setContentsMargins(5, 2, 5, 4);
    for (QComboBox* box : {data_, strategy_, bins_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        row->addWidget(box, box == bins_ ? 4 : 3);
        connect(box, &QComboBox::currentIndexChanged, this, &RaceBoard::drawShapes);
        views::remember(*box, "race_" + box->accessibleName().toLower().toStdString());
    }
    auto* panel = new views::Panel({}, shapes_);
    panel->setTitle("Launch shapes", "click a point on a curve");
    panel->addFooter(choices);
    return panel;
}

void RaceBoard::load(const Frame& race)
{
    delete request_;
    take(race, Origin::Measured);
}

void RaceBoard::pick(const QString& data, const QString& strategy)
{
    data_->setCurrentIndex(data_->findData(data));
    strategy_->setCurrentIndex(strategy_->findData(strategy));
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
    take({}, Origin::Racing);
    request_ = engine_.preview(histogram::raceKind().accept(Value::Table{}, {}), this);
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
    race_ = race;
    origin_ = origin;
    const bool recorded = origin == Origin::Recording;
    badge_->setText(recorded ? "Recorded" : origin == Origin::Racing ? "Racing" : "Measured");
    setLook(*badge_, recorded ? "warningBadge" : "badge");
    caption_->setText({});
    if (race.has("bins")) {
        caption_->setText(QString("on %1%2. Each curve has its best launch shape, for %3 values.")
                              .arg(qString(race.attributes["gpu"].textOr("a GPU")),
                                   recorded ? " by ./run bench, not measured here" : "",
                                   qString(formatCount(std::llround(race.at("values").at(0))))));
        const QSignalBlocker quiet(bins_);
        const QVariant chosen = bins_->count() > 0 ? bins_->currentData() : "1000";
        bins_->clear();
        for (const double bins : race.at("bins").toDoubles()) {
            bins_->addItem(qString(formatCount(std::llround(bins))) + " bins",
                           QString::number(std::llround(bins)));
        }
        bins_->setCurrentIndex(std::max(0, bins_->findData(chosen)));
    }
    drawRates();
    drawShapes();
}

void RaceBoard::drawRates()
{
    views::Range rates;
    for (int data = 0; data < data_->count(); ++data) {
        const std::string group = nameAt(*data_, data) + '/';
        std::vector<views::Curve> curves;
        for (int i = 0; i <= strategy_->count() && race_.has(group + "cub"); ++i) {
            const bool peer = i == strategy_->count();
            const std::string name = peer ? "cub" : nameAt(*strategy_, i);
            const Array& bins = race_.at("bins");
            curves.push_back({.name = peer ? "CUB" : strategy_->itemText(i),
                              .x = bins.toDoubles(),
                              .y = bestRates(race_.at(group + name), bins.size()),
                              .style = styleOf(name)});
            for (const double rate : curves.back().y) {
                rates.include(rate, views::Scale::Log);
            }
        }
        charts_[data]->setCurves(std::move(curves));
    }
    for (views::Chart* chart : charts_) {
        chart->setAxes({"Bins", {}, views::Scale::Log},
                       {"Speed", "values/s", views::Scale::Log,
                        views::Range{rates.min / 1.6, rates.max * 1.6}});
    }
}

void RaceBoard::drawShapes()
{
    const std::string name =
        nameAt(*data_, data_->currentIndex()) + '/' + nameAt(*strategy_, strategy_->currentIndex());
    shapes_->setPlaceholder("Not raced");
    shapes_->setCells({});
    if (!race_.has(name) || bins_->currentIndex() < 0) {
        return;
    }
    const auto [x, xAxis] =
        doublingAxis(race_.at("blocks_per_multiprocessor"), "Grid: blocks per multiprocessor");
    const auto [y, yAxis] = doublingAxis(race_.at("block_sizes"), "Threads per block");
    std::vector<double> all = race_.at(name).toDoubles();
    std::ranges::transform(all, all.begin(), [](double rate) { return rate / 1e9; });
    const std::size_t cells = x.size() * y.size();
    if (all.size() != cells * bins_->count()) {
        return;
    }
    const std::span rates = std::span(all).subspan(cells * bins_->currentIndex(), cells);
    if (std::isnan(rates.front())) {
        if (origin_ != Origin::Racing) {
            shapes_->setPlaceholder("So many bins do not fit into shared memory.");
        }
        return;
    }
    shapes_->setAxes(xAxis, yAxis);
    shapes_->setCells({.x = x,
                       .y = y,
                       .values = Array(std::vector(rates.begin(), rates.end())),
                       .name = "Speed",
                       .unit = "10⁹ values/s",
                       .colourBasis = Array(std::vector{0.0, std::ranges::max(rates)})});
}

} // namespace trigon::app::lab
