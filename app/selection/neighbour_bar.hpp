#pragma once

#include "app/client/engine_client.hpp"
#include "app/selection/selectable.hpp"
#include "views/point_cloud.hpp"

#include <QPointer>

class QLabel;
class QLineEdit;

namespace trigon::app {

/// Colours a cloud by how many points of the whole catalog lie within a radius of each point. The
/// bar holds the radius ("Neighbour radius"), and shows while there is one.
class NeighbourBar : public QWidget {
public:
    NeighbourBar(views::PointCloud& cloud, EngineClient& engine);

    /// The cloud has just been given these points of `catalog`.
    void setCatalog(const views::Points& plain, const std::optional<Selectable>& catalog);
    /// Nothing gives the cloud its own colours back.
    void setRadius(std::optional<double> radius);
    [[nodiscard]] std::optional<double> radius() const { return radius_; }
    /// One within which evenly spread points would have a few neighbours.
    [[nodiscard]] double suggestedRadius() const;

private:
    void takeTyping();
    void ask();
    void draw();

    views::PointCloud& cloud_;
    EngineClient& engine_;
    views::Points plain_;
    std::optional<Selectable> catalog_;
    std::optional<double> radius_;
    QPointer<Request> request_;
    Frame answer_; ///< about `catalog_`, perhaps for an earlier radius
    double answeredRadius_ = 0;
    bool coloured_ = false; ///< the cloud shows `answer_`
    std::optional<views::Range> plainLimits_;
    QLineEdit* field_;
    QLabel* unit_;
    QLabel* note_;
};

} // namespace trigon::app
