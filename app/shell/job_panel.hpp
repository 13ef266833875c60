#pragma once

#include "app/jobs/job_session.hpp"

#include <QFrame>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace trigon::app {

class Form;
class TomlView;

/// The left side of a workspace: the job as a form or as TOML, its cost, Preview and Run.
class JobPanel : public QFrame {
    Q_OBJECT
public:
    JobPanel(JobDocument& document, JobSession& session, EngineClient& engine);

    [[nodiscard]] Form& form() const { return *form_; }
    void commitTyping();
    void startSearch();

signals:
    void previewRequested();
    void runRequested();

private:
    QLayout* makeHeader();
    QWidget* makeFooter();
    void refresh();

    JobDocument& document_;
    JobSession& session_;
    Form* form_;
    TomlView* toml_;
    QStackedWidget* pages_;
    QComboBox* kind_ = nullptr;
    QLineEdit* search_ = nullptr;
    QLabel* problem_ = nullptr;
    QLabel* cost_ = nullptr;
    QLabel* advice_ = nullptr;
    QPushButton* stop_ = nullptr;
};

} // namespace trigon::app
