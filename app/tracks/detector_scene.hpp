#pragma once

#include "app/tracks/display.hpp"
#include "views/scene.hpp"

namespace trigon::app::tracks {

/// The layers and the event in 3D. The beam lies level, so the scene's axes are z, x and y.
class DetectorScene : public views::Scene {
public:
    explicit DetectorScene(Display& display);

    [[nodiscard]] Display::Projector projector() const;
    [[nodiscard]] QString readoutAt(QPointF position) const override;
    [[nodiscard]] views::Table table() const override { return display_.table(); }
    [[nodiscard]] views::Model model() const override;

protected:
    void paintView(QPainter& painter) override;
    void click(QPointF position) override;

private:
    using Parts = std::map<std::string, views::ScenePart>;

    void rebuild();
    void addLayers(Parts& parts) const;

    Display& display_;
};

} // namespace trigon::app::tracks
