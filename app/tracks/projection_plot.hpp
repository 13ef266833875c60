#pragma once

#include "app/tracks/display.hpp"
#include "views/background.hpp"
#include "views/plot.hpp"

namespace trigon::app::tracks {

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
    /// The stage as painted on another thread, which also makes hovering cheap.
    struct Picture {
        QImage image;
        views::PlotFrame frame;
        bool whole = true; ///< or only a sample of the lines
    };

    /// What a picture depends on.
    struct Order {
        std::shared_ptr<const Drawing> drawing;
        QSize pixels;
        QRectF zoom;

        bool operator==(const Order&) const = default;
    };

    void paintLayers(QPainter& painter, const views::PlotFrame& frame) const;
    void orderPicture(const views::PlotFrame& frame);

    Display& display_;
    Plane plane_;
    Order ordered_;
    Picture picture_;
    views::Background painting_;
};

} // namespace trigon::app::tracks
