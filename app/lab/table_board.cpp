#include "app/lab/table_board.hpp"

#include "app/lab/coarsened.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "views/remember.hpp"

#include <QSplitter>

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace trigon::app::lab {
namespace {

/// With more bins than this, error bars would hide the curve.
constexpr int mostErrorBars = 100;
/// On each axis of a histogram with one, two or three. More would be slow to draw.
constexpr std::array mostDrawnBins{10'000, 1000, 200};

std::string accountOf(const Frame& result)
{
    const auto total = [&](const char* name) {
        const Array& counts = result.at(name);
        const std::span<const std::int64_t> numbers = counts.values<std::int64_t>();
        return std::reduce(numbers.begin(), numbers.end());
    };
    std::string text = fmt::format("{} rows: {} in the bins, {} outside, {} NaN, {} cut",
                                   formatCount(total("n_rows")), formatCount(total("counts")),
                                   formatCount(total("counts_flow") - total("counts")),
                                   formatCount(total("n_nan")), formatCount(total("n_cut")));
    if (result.has("stats/block_size")) {
        text +=
            fmt::format(" · {}, {} blocks of {}", result.attributes["stats/strategy"].textOr(""),
                        total("stats/grid_size"), total("stats/block_size"));
    }
    return text;
}

views::BinIndex fullestBin(const views::Histogram& histogram)
{
    std::size_t fullest = 0;
    for (std::size_t bin = 1; bin < histogram.values.size(); ++bin) {
        fullest = histogram.values.at(bin) > histogram.values.at(fullest) ? bin : fullest;
    }
    return histogram.binAt(fullest);
}

} // namespace

TableBoard::TableBoard()
    : account_(new ElidedLabel("muted")), quantity_(new views::Segments({"Weights", "Counts"})),
      volumePanel_(new views::Panel("Histogram", volume_)),
      mapPanel_(new views::Panel("Plane", map_)), chartPanel_(new views::Panel("Histogram", chart_))
{
    volume_->setObjectName("histogram");
    map_->setObjectName("plane");
    chart_->setObjectName("line");
    account_->setObjectName("account");
    chart_->setPlaceholder("Drop a table here, or choose its file on the left.");
    quantity_->setAccessibleName("Quantity");
    auto* modes = new views::Segments({"Volume", "Isosurface", "Slices"});
    modes->setAccessibleName("Drawing");
    volumePanel_->addControl(modes);
    connect(modes, &views::Segments::chosen, this,
            [this](int mode) { volume_->setMode(static_cast<views::HistogramMode>(mode)); });

    QHBoxLayout* header = rowLayout(nullptr, 8);
    header->addWidget(quantity_);
    header->addWidget(account_, 1);
    QVBoxLayout* layout = columnLayout(this, 6);
    layout->addLayout(header);
    layout->addWidget(
        views::split(Qt::Horizontal,
                     {{volumePanel_, 1},
                      {views::split(Qt::Vertical, {{mapPanel_, 3}, {chartPanel_, 2}}), 1}}),
        1);
    for (QWidget* unused : std::array<QWidget*, 3>{quantity_, volumePanel_, mapPanel_}) {
        unused->hide();
    }
    connectViews();

    views::remember(*modes, "histogram_mode");
    views::remember(*quantity_, "histogram_quantity");
    views::remember(
        *this, "picked_bin",
        [this] { return bin_ ? Value(Value::List(bin_->begin(), bin_->end())) : Value(); },
        [this](const Value& value) {
            bin_.reset();
            if (!value.isNull()) {
                std::ranges::transform(
                    views::numbersOf(value, 3), bin_.emplace().begin(),
                    [](double index) { return static_cast<int>(std::clamp(index, 0.0, 1e9)); });
            }
            draw();
        });
}

void TableBoard::connectViews()
{
    const auto current = [this] {
        return bin_ && histogram_.contains(*bin_) ? *bin_ : fullestBin(histogram_);
    };
    const auto choose = [this](views::BinIndex bin) {
        if (histogram_.contains(bin)) {
            bin_ = bin;
            pick(bin);
        }
    };
    connect(quantity_, &views::Segments::chosen, this, &TableBoard::draw);
    connect(volume_, &views::HistogramView::binPicked, this, choose);
    connect(map_, &views::HeatMap::cellPicked, this,
            [=](QPoint cell) { choose({cell.x(), cell.y(), current()[2]}); });
    connect(chart_, &views::Chart::pointPicked, this,
            [=](int /*curve*/, int point) { choose({point, current()[1], current()[2]}); });
    for (const views::View* view : std::array<views::View*, 3>{volume_, map_, chart_}) {
        connect(view, &views::View::stepped, this, [=](int axis, int step) {
            views::BinIndex bin = current();
            bin.at(axis) += step;
            choose(bin);
        });
    }
    views::linkColours(*map_, *volume_);
}

void TableBoard::load(const Frame& result)
{
    if (!result.has("counts")) {
        throw Error("The histogram is too large for the window. Read it from the result file.");
    }
    result_ = result;
    axes_ = std::min(3, static_cast<int>(result.at("counts").shape().size()));
    quantity_->setVisible(result.has("sum_w"));
    volumePanel_->setVisible(axes_ == 3);
    mapPanel_->setVisible(axes_ >= 2);
    draw();
}

void TableBoard::draw()
{
    if (axes_ == 0) {
        return;
    }
    const bool weighted = result_.has("sum_w") && quantity_->current() == 0;
    views::Histogram histogram{.values = result_.at(weighted ? "sum_w" : "counts"),
                               .name = weighted ? "Sum of weights" : "Rows"};
    for (int axis = 0; axis < axes_; ++axis) {
        const std::string edges = fmt::format("edges_{}", axis);
        const QString column = qString(result_.attributes[edges + "/column"].textOr(""));
        histogram.axes.at(axis) = {Axis(result_.at(edges).toDoubles()),
                                   column.isEmpty() ? QString("xyz").at(axis) : column};
    }
    const std::size_t cells = histogram.binCount();
    errors_ = {histogram.axes, result_.at(weighted ? "sum_w2" : "counts")};
    if (cells != histogram.values.size() || cells != errors_.values.size()) {
        axes_ = 0;
        throw Error("Its datasets do not fit their edges.");
    }
    histogram_ = coarsened(histogram, mostDrawnBins.at(axes_ - 1));
    errors_ = coarsened(errors_, mostDrawnBins.at(axes_ - 1));
    const bool merged = histogram_.values.size() < cells;
    account_->setText(qString(accountOf(result_)) +
                      (merged ? " · drawn with neighbouring bins added up" : ""));
    volume_->setHistogram(axes_ == 3 ? histogram_ : views::Histogram());
    pick(bin_ && histogram_.contains(*bin_) ? *bin_ : fullestBin(histogram_));
}

void TableBoard::pick(views::BinIndex bin)
{
    const auto& [first, second, third] = histogram_.axes;
    volume_->setSelection(axes_ == 3 ? std::optional(bin) : std::nullopt);
    map_->setAxes(first.plotAxis(), second.plotAxis());
    map_->setCells(axes_ >= 2 ? histogram_.slice(bin, 0, 1) : views::Cells());
    map_->setSelection(axes_ >= 2 ? std::optional(QPoint(bin[0], bin[1])) : std::nullopt);
    mapPanel_->setTitle(axes_ == 3 ? "Plane" : "Histogram",
                        axes_ == 3 ? third.binText(bin[2]) : "");

    views::Curve curve{.name = histogram_.name,
                       .x = views::centresOf(first.bins),
                       .y = histogram_.line(bin, 0),
                       .style = views::CurveStyle::Bars,
                       .edges = first.bins.edges()};
    if (first.bins.size() <= mostErrorBars) {
        curve.errors = errors_.line(bin, 0);
        std::ranges::transform(curve.errors, curve.errors.begin(),
                               [](double variance) { return std::sqrt(variance); });
    }
    chart_->setAxes(first.plotAxis(), {histogram_.name});
    chart_->setCurves({std::move(curve)});
    const views::Band picked{Qt::Vertical, {first.bins.lower(bin[0]), first.bins.upper(bin[0])}};
    chart_->setOverlays({.bands = std::vector(axes_ > 1 || bin_ ? 1 : 0, picked)});
    QStringList through;
    for (int axis = 1; axis < axes_; ++axis) {
        through.append(histogram_.axes.at(axis).binText(bin.at(axis)));
    }
    chartPanel_->setTitle(axes_ == 1 ? "Histogram" : "Line", through.join(", "));
}

} // namespace trigon::app::lab
