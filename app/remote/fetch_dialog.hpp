#pragma once

#include "app/jobs/run_list.hpp"

#include <QDialog>
#include <QSaveFile>

#include <deque>

class QLabel;
class QLineEdit;
class QListWidget;
class QProgressBar;

namespace trigon::app {

/// Copies a result from its host, with those of its snapshots and its timeline that the user wants.
/// It replaces no file, and leaves no part of one. It deletes itself when closed.
class FetchDialog : public QDialog {
public:
    FetchDialog(EngineClient& engine, Run& run, QWidget& parent);

private:
    /// A file, by its path from the result's folder.
    struct Item {
        std::filesystem::path name;
        double bytes = 0;
    };

    Request* ask(const char* op, const std::filesystem::path& name, qint64 offset = 0);
    void offer(const Value& entries);
    void offer(const QString& label, std::vector<Item> items, bool wanted);
    void start();
    void nextFile();
    void nextPiece();
    void stop(const QString& text);

    EngineClient& engine_;
    std::filesystem::path result_;
    QListWidget* list_;
    QLineEdit* folder_;
    QProgressBar* progress_;
    QLabel* message_;
    QPushButton* fetch_ = nullptr;
    std::vector<std::vector<Item>> offers_; ///< one for each row of the list
    std::deque<Item> queue_;
    std::unique_ptr<QSaveFile> file_;
    double totalBytes_ = 0;
    double doneBytes_ = 0;
};

} // namespace trigon::app
