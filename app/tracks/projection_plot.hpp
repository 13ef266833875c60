#pragma once

#include "app/tracks/display.hpp"
#include "views/plot.hpp"

namespace trigon::app::tracks {

/// Paints in any view. Of the paths that reach into `area`, it takes an even sample if they are
/// too many to tell apart. Returns whether it drew all.
bool paintDrawing(QPainter& painter, const Drawing& drawing, const Display::Projector& project,
                  const QRectF& area);

/// The event seen along the beam, or in r-z.
class ProjectionPlot : public views::Plot {
public:
    enum class Plane : std::uint8_t { XY, RZ };

    ProjectionPlot(Display& display, Plane plane);

    [[nodiscard]] Display::Projector projector() const;
    [[nodiscard]] bool isEmpty() const override { return display_.seeded().size() == 0; }
    [[nodiscard]] QString readoutAt(QPointF position) const override;
    [[nodiscard]] views::Table table() const override { return display_.table(); }

protected:
    [[nodiscard]] views::Scaling fit(Qt::Orientation direction, views::Scale scale) const override;
    [[nodiscard]] QMarginsF extraMargins() const override;
    [[nodiscard]] bool isImage() const override { return false; }
    void paintData(QPainter& painter, const views::PlotFrame& frame) override;
    void paintMargins(QPainter& painter, const views::PlotFrame& frame) override;
    void click(QPointF position) override;

private:
    void paintStage(QPainter& painter, const views::PlotFrame& frame) const;

    Display& display_;
    Plane plane_;
    /// The stage as last painted on screen, so that hovering costs little.
    QImage picture_;
    QRectF pictureZoom_;
};

} // namespace trigon::app::tracks
