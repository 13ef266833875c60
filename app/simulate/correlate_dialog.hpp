#pragma once

#include "app/simulate/hand_over.hpp"

#include <QDialog>

class QComboBox;
class QLabel;
class QSpinBox;

namespace trigon::app::simulate {

/// Chooses which of a run's points become a catalog. It is not modal.
class CorrelateDialog : public QDialog {
public:
    /// It starts at the output nearest to `redshift`.
    CorrelateDialog(RunSoFar run, double redshift, QWidget* parent);

    [[nodiscard]] const RunSoFar& run() const { return run_; }
    [[nodiscard]] CatalogChoice choice() const;

private:
    void offerCount();

    RunSoFar run_;
    QComboBox* output_;
    QComboBox* points_;
    QSpinBox* count_;
    QComboBox* space_;
    QComboBox* statistic_;
    QLabel* problem_;
    QPushButton* accept_ = nullptr;
};

} // namespace trigon::app::simulate
