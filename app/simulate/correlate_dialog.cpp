#include "app/simulate/correlate_dialog.hpp"

#include "app/dialogs.hpp"
#include "app/widgets.hpp"
#include "views/number_text.hpp"

#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace trigon::app::simulate {
namespace {

/// In the order of the list.
enum Points : std::uint8_t { Sample, Halos, AllParticles };

constexpr int usualCount = 5000;

QComboBox* comboBox(const QStringList& items)
{
    auto* box = new QComboBox;
    box->addItems(items);
    return box;
}

} // namespace

CorrelateDialog::CorrelateDialog(RunSoFar run, double redshift, QWidget* parent)
    : QDialog(parent), run_(std::move(run)), output_(new QComboBox),
      points_(
          comboBox({"A random sample of particles", "The most massive halos", "All particles"})),
      count_(new QSpinBox), space_(comboBox({"Real space", "Redshift space, seen along z"})),
      statistic_(comboBox({"Triangles", "Pairs"})), problem_(messageLabel("warning"))
{
    const auto made = std::span(run_.job.output.redshifts).first(run_.outputsMade());
    for (const double z : made) {
        output_->addItem("z = " + views::numberText(z));
    }
    const auto nearest = std::ranges::min_element(
        made, {}, [redshift](double z) { return std::abs(std::log((1 + z) / (1 + redshift))); });
    output_->setCurrentIndex(static_cast<int>(nearest - made.begin()));
    points_->setCurrentIndex(run_.particles() > 0 ? Sample : Halos);
    count_->setGroupSeparatorShown(true);

    auto* form = new QFormLayout;
    for (const auto& [name, field] :
         std::initializer_list<std::pair<const char*, QWidget*>>{{"Output", output_},
                                                                 {"Points", points_},
                                                                 {"How many", count_},
                                                                 {"Space", space_},
                                                                 {"Statistic", statistic_}}) {
        field->setAccessibleName(name);
        form->addRow(name, field);
    }
    QVBoxLayout* layout = setUpDialog(*this, "correlate this", "Correlate This", {});
    layout->addLayout(form);
    layout->addWidget(problem_);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    accept_ = addDialogButtons(*this, "Correlate");

    connect(accept_, &QPushButton::clicked, this, &QDialog::accept);
    for (QComboBox* box : {output_, points_}) {
        connect(box, &QComboBox::currentIndexChanged, this, &CorrelateDialog::offerCount);
    }
    offerCount();
}

void CorrelateDialog::offerCount()
{
    const bool halos = points_->currentIndex() == Halos;
    const bool all = points_->currentIndex() == AllParticles || (halos && !run_.isFinished());
    const auto offered =
        static_cast<int>(halos ? run_.halos(output_->currentIndex()) : run_.particles());
    count_->setRange(std::min(1, offered), offered);
    count_->setValue(all ? offered : usualCount);
    count_->setEnabled(!all && offered > 0);
    accept_->setEnabled(offered > 0);
    const char* const lack =
        halos ? "This output has no halos. Choose a later one, or run with Halos switched on."
              : "The particles were not kept. Run again with snapshot files.";
    setMessage(*problem_, offered > 0 ? "" : lack);
}

CatalogChoice CorrelateDialog::choice() const
{
    return {static_cast<std::size_t>(output_->currentIndex()), points_->currentIndex() == Halos,
            static_cast<std::size_t>(count_->value()), space_->currentIndex() == 1,
            statistic_->currentIndex() == 0};
}

} // namespace trigon::app::simulate
