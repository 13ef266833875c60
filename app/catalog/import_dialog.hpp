#pragma once

#include "app/catalog/catalog_import.hpp"
#include "app/client/engine_client.hpp"
#include "app/jobs/job_document.hpp"

#include <QDialog>
#include <QPointer>

class QComboBox;
class QLabel;

namespace trigon::views {
class PointCloud;
}

namespace trigon::app {

class ColumnMapper;
class ColumnPlot;
class SelectionTool;
class TablePreview;

/// Shows a table file's first rows and a column's distribution, lets the user say what its columns
/// mean, and draws the points that result. Import puts the catalog into the job, as one step of
/// undo. The engine does all the reading. It is not modal, and deletes itself when closed.
class ImportDialog : public QDialog {
public:
    /// Opens one for a catalog of the job; with an empty `key`, for the one that the file's name
    /// suggests. `files` is a name or a list, as the job is to hold it. The job must have a
    /// catalog.
    static void start(JobDocument& document, EngineClient& engine, const Value& files,
                      std::string key, QWidget& parent);

    void accept() override;

private:
    ImportDialog(JobDocument& document, EngineClient& engine, Value files, const std::string& key,
                 QWidget& parent);

    QLayout* makeHeader(const std::string& key);
    QLayout* makeFooter();
    [[nodiscard]] std::string key() const;
    void inspect();
    void loadMapping();
    void plotColumn(int column);
    void requestPoints();
    void showPoints(const Frame& answer, const Value& job);
    void showFault(const QString& text);

    JobDocument& document_;
    EngineClient& engine_;
    std::filesystem::path directory_; ///< against which `files_` resolve
    Value files_;
    Value inspection_; ///< null until the engine has answered
    QPointer<Request> pointsRequest_;
    QComboBox* target_ = nullptr;
    QLabel* summary_ = nullptr;
    TablePreview* table_;
    ColumnPlot* plot_;
    QLabel* badRows_;
    ColumnMapper* mapper_;
    views::PointCloud* cloud_;
    SelectionTool* selection_;
    QLabel* fault_;
    QLabel* hint_ = nullptr;
    QPushButton* import_ = nullptr;
};

} // namespace trigon::app
