#pragma once

#include "app/export/exporter.hpp"

#include <QDialog>
#include <QPointer>
#include <QTimer>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QProgressBar;
class QSpinBox;

namespace trigon::app {

class ExportPreview;

/// Chooses what to export and how, beside a preview. It is not modal, and stays open for the next
/// export. One that is under way goes on if it is closed.
class ExportDialog : public QDialog {
public:
    ExportDialog(Exporter& exporter, views::View& view);

private:
    void layOut();
    QFormLayout* makeForm();
    [[nodiscard]] Views chosenViews() const;
    [[nodiscard]] ExportSettings settings() const;
    void offerFormats();
    void proposeName();
    void followName();
    void suitFormat();
    void refresh();
    void browse();
    void copyCommand();
    void startOrStop();
    void say(const QString& text, const char* look);

    Exporter& exporter_;
    QList<QPointer<views::View>> views_; ///< as in `view_`, which then offers all of them
    QPointer<ExportTask> task_;
    QString proposedStem_; ///< follows the view until the user names the file
    QTimer previewTimer_;

    QFormLayout* form_ = nullptr;
    QComboBox* view_;
    QComboBox* format_;
    QWidget* size_;
    QSpinBox* width_;
    QSpinBox* height_;
    QSpinBox* text_;
    QSpinBox* rate_;
    QCheckBox* light_;
    QCheckBox* titles_;
    QCheckBox* selection_;
    QLineEdit* file_;
    ExportPreview* preview_;
    QLabel* message_;
    QProgressBar* progress_;
    QPushButton* command_;
    QPushButton* start_;
};

} // namespace trigon::app
