#include "app/correlate/board.hpp"

#include "app/correlate/panes.hpp"
#include "app/correlate/slop_report.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "views/remember.hpp"

#include <QComboBox>
#include <QSplitter>

namespace trigon::app::correlate {

Board::Board(Study& study, QWidget* catalog, QWidget* compare)
    : study_(study), quantity_(new QComboBox), picked_(new ElidedLabel("muted")),
      slopReport_(messageLabel("")), histogram_(histogramPane(study)), catalog_(catalog),
      triangle_(trianglePane(study)), map_(mapPane(study)), orders_(ordersPane(study)),
      curve_(curvePane(study)), summary_(summaryPane(study)),
      rows_{views::split(Qt::Horizontal, {{histogram_, 1}, {catalog_, 1}, {triangle_, 1}}),
            views::split(Qt::Horizontal, {{map_, 1}, {orders_, 1}, {curve_, 1}, {summary_, 1}})},
      grid_(views::split(Qt::Vertical, {{rows_[0], 1}, {rows_[1], 1}}))
{
    quantity_->setAccessibleName("Quantity");
    quantity_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    quantity_->setPlaceholderText("Nothing counted yet");
    picked_->setObjectName("picked bin");
    slopReport_->setObjectName("slop report");

    QVBoxLayout* column = columnLayout(this, 6);
    column->setContentsMargins(6, 6, 6, 6);
    QHBoxLayout* bar = rowLayout(nullptr, 12);
    bar->addWidget(quantity_);
    bar->addWidget(picked_, 1);
    bar->addWidget(compare);
    column->addLayout(bar);
    column->addWidget(slopReport_);
    column->addWidget(grid_, 1);

    views::remember(*rows_[0], "upper_panes");
    views::remember(*rows_[1], "lower_panes");
    views::remember(*grid_, "rows_of_panes");
    connect(quantity_, &QComboBox::activated, &study,
            [this](int index) { study_.chooseQuantity(offered_.at(index).dataset); });
    connect(&study, &Study::changed, this, &Board::updateBar);
    connect(&study, &Study::histogramChanged, this, &Board::arrange);
    updateBar();
    arrange();
}

void Board::updateBar()
{
    const Measurement& measurement = study_.measurement();
    if (offered_ != measurement.quantities()) {
        offered_ = measurement.quantities();
        quantity_->clear();
        for (const Quantity& quantity : offered_) {
            quantity_->addItem(quantity.symbol + ": " + quantity.description,
                               qString(quantity.dataset));
        }
    }
    quantity_->setCurrentIndex(quantity_->findData(qString(study_.quantity().dataset)));
    quantity_->setEnabled(!offered_.empty());

    // Pairs have no pane for the numbers of the picked bin.
    QString picked = "Picked bin  ·  " + study_.binText();
    for (std::size_t index = 0; index < offered_.size() && measurement.subject() == Subject::Pairs;
         ++index) {
        picked += "  ·  " + offered_[index].symbol + " = " + study_.valueText(offered_[index]);
    }
    const Value& job = measurement.job().values;
    if (study_.hasValues() && measurement.subject() != Subject::Multipoles &&
        job["jackknife"].isNull() && !job["randoms"].isNull()) {
        picked += "  ·  Jackknife regions give error bars";
    }
    picked_->setText(picked);

    QStringList reports;
    for (const Comparison* comparison : study_.comparisons()) {
        reports << slopReport(measurement, comparison->measurement, study_.quantity());
    }
    reports.removeAll(QString());
    setMessage(*slopReport_, reports.join('\n'));
}

void Board::arrange()
{
    const std::pair wanted{study_.measurement().subject(), study_.measurement().rank()};
    if (std::exchange(arrangedFor_, wanted) == wanted) {
        return;
    }
    if (wanted.first == Subject::Triplets) {
        place(Qt::Horizontal, {{histogram_, 39}, {catalog_, 36}, {triangle_, 25}},
              {{map_, 35}, {curve_, 35}, {summary_, 30}});
    } else if (wanted.first == Subject::Multipoles) {
        place(Qt::Horizontal, {{map_, 39}, {catalog_, 36}, {triangle_, 25}},
              {{orders_, 35}, {curve_, 33}, {summary_, 32}});
    } else if (wanted.second == 2) {
        place(Qt::Horizontal, {{map_, 1}, {catalog_, 1}}, {{curve_, 1}, {summary_, 1}});
    } else {
        place(Qt::Vertical, {{catalog_, 1}}, {{curve_, 1}, {summary_, 1}});
    }
}

void Board::place(Qt::Orientation direction, const Row& first, const Row& second)
{
    for (QWidget* pane : {histogram_, triangle_, map_, orders_}) {
        pane->hide();
    }
    for (std::size_t index = 0; index < 2; ++index) {
        QSplitter& row = *rows_[index];
        QList<int> sizes;
        row.setOrientation(direction);
        for (const auto& [pane, weight] : index == 0 ? first : second) {
            row.insertWidget(static_cast<int>(sizes.size()), pane);
            pane->show();
            sizes << 1000 * weight;
        }
        row.setSizes(sizes);
    }
    grid_->setOrientation(direction == Qt::Horizontal ? Qt::Vertical : Qt::Horizontal);
    grid_->setSizes({55'000, direction == Qt::Horizontal ? 45'000 : 55'000});
}

} // namespace trigon::app::correlate
