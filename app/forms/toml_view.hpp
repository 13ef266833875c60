#pragma once

#include "app/client/engine_client.hpp"
#include "app/jobs/job_document.hpp"

#include <QTimer>
#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace trigon::app {

/// The job as editable TOML, and the command that runs it from a terminal.
class TomlView : public QWidget {
public:
    TomlView(JobDocument& document, EngineClient& engine);

    /// Takes text that is still being typed into the job.
    void commitTyping();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void apply();

    JobDocument& document_;
    EngineClient& engine_;
    QPlainTextEdit* text_;
    QLabel* syntaxError_;
    QLabel* command_;
    QLabel* hint_;
    QTimer pause_; ///< in the typing
    bool applying_ = false;
};

} // namespace trigon::app
