#pragma once

#include "app/selection/selection_tool.hpp"
#include "core/frame.hpp"
#include "core/job.hpp"
#include "views/panel.hpp"
#include "views/point_cloud.hpp"

class QComboBox;
class QLabel;
class QStackedWidget;

namespace trigon::views {
class Chart;
}

namespace trigon::app::correlate {

/// The catalogs of a job in 3D ("catalog"), with triangles of the picked bin among the data, and
/// their redshift distributions ("redshifts").
class CatalogPane : public views::Panel {
public:
    /// `correlate` confines the job to a selection.
    CatalogPane(EngineClient& engine, std::function<void(const Selected&)> correlate);

    [[nodiscard]] SelectionTool& selection() const { return *selection_; }

    /// `answer` is the solver's to the question "catalog" about `job`.
    void setCatalogs(const Frame& answer, const Job& job);
    /// Empties the pane, with a sentence in place of the points.
    void clear(const QString& reason);
    /// [n, 3, 3] corners.
    void setTriangles(Array triangles);
    [[nodiscard]] const Array& triangles() const { return triangles_; }

private:
    CatalogPane(QStackedWidget* pages, EngineClient& engine);

    [[nodiscard]] std::string chosen() const;
    [[nodiscard]] views::Points pointsOf(const std::string& catalog) const;
    void draw();
    void drawCloseUp();
    [[nodiscard]] views::Viewpoint usualViewpoint() const;
    void drawTriangles();
    void drawRedshifts();

    QStackedWidget* pages_;
    views::PointCloud* cloud_;
    views::Chart* redshifts_;
    QComboBox* choice_;
    QLabel* warning_;
    SelectionTool* selection_ = nullptr;
    Selectable selectable_; ///< of the job on show
    Frame catalogs_;
    std::optional<views::Box> box_;
    bool angular_ = false;
    bool facesTriangle_ = false; ///< the camera has been turned for a close-up
    Array triangles_;
    int closeUp_ = 0; ///< which of the triangles, modulo their number
};

} // namespace trigon::app::correlate
