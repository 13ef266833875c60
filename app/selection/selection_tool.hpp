#pragma once

#include "app/client/engine_client.hpp"
#include "app/selection/selectable.hpp"

#include <QWidget>

class QLabel;
class QToolButton;

namespace trigon::views {
class Panel;
class PointCloud;
class RegionHandles;
} // namespace trigon::views

namespace trigon::app {

class NeighbourBar;

/// Gives a point cloud a box or sphere to drag, with its live count, and colours by neighbours.
/// The engine does the counting, in the whole catalog. `button` offers them, and this widget is the
/// bar that goes beneath the cloud.
class SelectionTool : public QWidget {
    Q_OBJECT
public:
    SelectionTool(views::PointCloud& cloud, EngineClient& engine);
    /// Puts the button and the bar in the cloud's panel, and keeps their state with the session.
    SelectionTool(views::PointCloud& cloud, EngineClient& engine, views::Panel& panel);

    [[nodiscard]] QToolButton* button() const { return button_; }

    /// Call it after each `setPoints` of the cloud. The first catalog is the one to colour.
    /// `note` says what cannot be counted, and why.
    void setCatalogs(std::vector<Selectable> catalogs, const QString& note = {});
    void setRegion(const std::optional<views::Region>& region);

private:
    void fillMenu();
    void refresh();

    views::PointCloud& cloud_;
    EngineClient& engine_;
    views::RegionHandles* handles_;
    std::optional<views::Region> region_; ///< the handles show it while there is a catalog or note
    std::vector<Selectable> catalogs_;
    QToolButton* button_;
    QWidget* rows_;
    QLabel* note_;
    NeighbourBar* neighbours_;
};

} // namespace trigon::app
