#pragma once

#include "views/overlays.hpp"
#include "views/view.hpp"

namespace trigon::views {

/// Two labelled axes with overlays: the base of `Chart` and `HeatMap`. The wheel zooms, a drag
/// pans or moves a band, Shift and a drag draw a rectangle, and a double click resets.
class Plot : public View {
    Q_OBJECT
public:
    using View::View;

    /// The user's zoom and choice of scales last until the axes get other names or units.
    void setAxes(const PlotAxis& x, const PlotAxis& y);
    [[nodiscard]] const PlotAxis& xAxis() const { return x_; }
    [[nodiscard]] const PlotAxis& yAxis() const { return y_; }
    void setOverlays(Overlays overlays);
    [[nodiscard]] const Overlays& overlays() const { return overlays_; }
    /// Makes one unit equally long on both axes.
    void setEqualAspect(bool equal);
    /// The part on show, in shares of the full axes: (0, 0, 1, 1) is everything.
    void setZoom(const QRectF& zoom);
    [[nodiscard]] QRectF zoom() const { return zoom_; }
    [[nodiscard]] PlotFrame frame() const;

signals:
    /// In data coordinates.
    void clicked(QPointF point);
    void rectangleDrawn(trigon::views::Range x, trigon::views::Range y);
    /// Throughout the drag; `overlays()` already holds the new range.
    void bandMoved(int band, trigon::views::Range range);
    void zoomChanged(QRectF zoom);

protected:
    /// The scaling that shows all the data along one direction.
    [[nodiscard]] virtual Scaling fit(Qt::Orientation direction, Scale scale) const = 0;
    /// Room for a legend or a colour bar, beyond what the axes take.
    [[nodiscard]] virtual QMarginsF extraMargins() const = 0;
    /// An image covers the grid, and needs overlays that show on it.
    [[nodiscard]] virtual bool isImage() const = 0;
    /// Clipped to the frame's area.
    virtual void paintData(QPainter& painter, const PlotFrame& frame) = 0;
    virtual void paintMargins(QPainter& painter, const PlotFrame& frame) = 0;

    void chooseScale(Qt::Orientation direction, Scale scale);

    void paintView(QPainter& painter) override;
    void click(QPointF position) override;
    void beginDrag(const Drag& drag) override;
    void moveDrag(const Drag& drag) override;
    void endDrag(const Drag& drag) override;
    void zoomAt(QPointF position, double factor) override;
    void resetView() override;
    void noteDisplay(Value& display) const override;
    void takeDisplay(const Value& display) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// The ends of a band that a drag moves, and where they were when it began.
    struct Grip {
        std::size_t band = 0;
        bool movesMin = false;
        bool movesMax = false;
        Range before;
    };

    [[nodiscard]] std::optional<Grip> gripAt(QPointF position) const;
    void moveBand(const Drag& drag);
    void changeZoom(QRectF zoom);

    PlotAxis x_;
    PlotAxis y_;
    std::array<Scale, 2> givenScales_{}; ///< which hold where the user has chosen none
    std::optional<Scale> chosenXScale_;
    std::optional<Scale> chosenYScale_;
    Overlays overlays_;
    bool equalAspect_ = false;
    QRectF zoom_{0, 0, 1, 1};
    std::optional<Grip> grip_;
    std::optional<QRectF> rectangle_;
};

} // namespace trigon::views
