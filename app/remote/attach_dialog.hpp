#pragma once

#include "app/jobs/run_list.hpp"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace trigon::app {

/// Finds a run that a terminal or a batch queue started, here or on a host, or a finished result,
/// and adds it to the job list. It deletes itself when closed.
class AttachDialog : public QDialog {
    Q_OBJECT
public:
    /// If `result` is given, it attaches to that at once.
    AttachDialog(RunList& runs, const std::filesystem::path& result, QWidget& parent);

signals:
    void attached(trigon::app::Run* run);

private:
    [[nodiscard]] QString host() const;
    Request* ask(Value header);
    /// Attaches to a result's run, or lists a folder. `path` may also name RESULT.live.
    void go(const std::filesystem::path& path);
    void goToTyped();
    void goHome();
    void list(const std::filesystem::path& folder, const Value& entries);
    void attach(const std::filesystem::path& result);

    RunList& runs_;
    QComboBox* machine_;
    QLineEdit* path_;
    QListWidget* entries_;
    QLabel* message_;
    QPointer<Request> request_;
};

} // namespace trigon::app
