#include "app/lab/launch_shapes.hpp"

#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"
#include "histogram/job.hpp"
#include "histogram/race/race_job.hpp"
#include "views/remember.hpp"

#include <QComboBox>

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

LaunchShapes::LaunchShapes(views::HeatMap* map)
    : Panel("Launch shapes", map), map_(map), data_(comboOf<histogram::Traffic>("Data")),
      strategy_(comboOf<histogram::Strategy>("Strategy")), bins_(new QComboBox)
{
    map_->setObjectName("launch_shapes");
    bins_->setAccessibleName("Bins");
    pick("uniform", "hybrid");
    auto* footer = new QWidget;
    QHBoxLayout* row = rowLayout(footer, 4);
    row->setContentsMargins(5, 2, 5, 4);
    for (QComboBox* box : {data_, strategy_, bins_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        row->addWidget(box, box == bins_ ? 4 : 3);
        connect(box, &QComboBox::currentIndexChanged, this, &LaunchShapes::draw);
        views::remember(*box, "race_" + box->accessibleName().toLower().toStdString());
    }
    addFooter(footer);
}

void LaunchShapes::load(const Frame& race, bool finished)
{
    race_ = race;
    finished_ = finished;
    if (race.has("bins")) {
        const QSignalBlocker quiet(bins_);
        const QVariant chosen = bins_->count() > 0 ? bins_->currentData() : "1000";
        bins_->clear();
        for (const double bins : race.at("bins").toDoubles()) {
            bins_->addItem(qString(formatCount(std::llround(bins))) + " bins",
                           QString::number(std::llround(bins)));
        }
        bins_->setCurrentIndex(std::max(0, bins_->findData(chosen)));
    }
    draw();
}

void LaunchShapes::pick(const std::string& data, const std::string& strategy)
{
    for (const auto& [box, name] : {std::pair{data_, data}, {strategy_, strategy}}) {
        if (const int index = box->findData(qString(name)); index >= 0) {
            box->setCurrentIndex(index);
        }
    }
}

void LaunchShapes::pickBins(int index)
{
    bins_->setCurrentIndex(index);
}

void LaunchShapes::draw()
{
    const std::string name =
        (data_->currentData().toString() + '/' + strategy_->currentData().toString()).toStdString();
    setTitle(title());
    map_->setPlaceholder("Not raced");
    map_->setCells({});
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
        if (finished_) {
            map_->setPlaceholder("So many bins do not fit into shared memory.");
        }
        return;
    }
    const auto [worst, best] = std::ranges::minmax(rates);
    setTitle(title(), worst > 0.99 * best
                          ? "all alike"
                          : QString("worst: %1% of the best").arg(std::floor(100 * worst / best)));
    map_->setAxes(xAxis, yAxis);
    map_->setCells({.x = x,
                    .y = y,
                    .values = Array(std::vector(rates.begin(), rates.end())),
                    .name = "Speed",
                    .unit = "10⁹ values/s",
                    .colourBasis = Array(std::vector{0.0, best})});
}

} // namespace trigon::app::lab
