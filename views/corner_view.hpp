#pragma once

#include "views/view.hpp"

#include <QPolygonF>

namespace trigon::views {

/// A triangle with one corner at the origin and its base along x. y points up.
struct CornerFigure {
    /// A part of the plane, such as the places of the apex that share a bin.
    struct Region {
        QPolygonF outline;
        QString name;              ///< a region without one stays out of the legend
        std::optional<int> colour; ///< among the theme's series; by default it is background
    };

    double base = 0;
    QPointF apex;
    QRectF extent; ///< what the view shows, whatever the triangle
    std::vector<Region> regions;
    QString unit;
};

/// A triangle on a fixed scale, whose apex and the far end of whose base can be dragged.
class CornerView : public View {
    Q_OBJECT
public:
    using View::View;

    void setFigure(CornerFigure figure);
    [[nodiscard]] const CornerFigure& figure() const { return figure_; }
    /// Where a point of the figure lies in the widget.
    [[nodiscard]] QPointF pixelOf(QPointF point) const { return toWidget().map(point); }

    [[nodiscard]] bool isEmpty() const override { return figure_.base <= 0; }
    [[nodiscard]] Table table() const override;

signals:
    /// Where the user wants them. The figure stays as it is until it is set again.
    void apexMoved(QPointF apex);
    void baseMoved(double base);

protected:
    void paintView(QPainter& painter) override;
    void click(QPointF position) override;
    void beginDrag(const Drag& drag) override;
    void moveDrag(const Drag& drag) override;

private:
    [[nodiscard]] QTransform toWidget() const;
    [[nodiscard]] double angle() const;
    void paintRegions(QPainter& painter) const;

    CornerFigure figure_;
    bool holdsBase_ = false;
};

} // namespace trigon::views
