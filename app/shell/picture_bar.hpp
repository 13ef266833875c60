#pragma once

#include "app/jobs/job_session.hpp"

#include <QWidget>

class QLabel;
class QProgressBar;
class QToolButton;

namespace trigon::app {

class Exporter;

/// The line above a workspace's views that says what they show: a preview or a result, whole or
/// partial, current or stale. The solver's warnings appear beneath it.
class PictureBar : public QWidget {
public:
    PictureBar(JobDocument& document, JobSession& session, Exporter& exporter);

private:
    void refresh();
    [[nodiscard]] QString describePicture() const;

    JobDocument& document_;
    JobSession& session_;
    const Exporter& exporter_;
    QLabel* title_;
    QLabel* partial_;
    QLabel* stale_;
    QLabel* text_;
    QProgressBar* progress_;
    QToolButton* cancel_;
    QLabel* warnings_;
};

} // namespace trigon::app
