#pragma once

#include "views/plot_frame.hpp"
#include "views/view.hpp"

namespace trigon::views {

/// The histogram of a view's values over its colour bar, with handles that edit its style: first
/// the lower and the upper limit, then the points of the opacity curve between them.
class ColourHistogram : public QWidget {
public:
    explicit ColourHistogram(View& view);

    /// Reads the view again.
    void refresh();
    [[nodiscard]] std::vector<QPointF> handles() const;
    [[nodiscard]] QSize sizeHint() const override { return {440, 190}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {300, 140}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QRectF area() const;
    [[nodiscard]] PlotRuler ruler() const;
    /// The view's style, with the two handles that stand for a curve that it lacks.
    [[nodiscard]] ColourStyle editedStyle() const;
    [[nodiscard]] std::optional<int> handleAt(QPointF position) const;
    [[nodiscard]] QPointF opacityAt(QPointF position) const;
    void moveHandle(QPointF position);
    void addHandle(QPointF position);
    void removeHandle();
    void select(int handle);
    void paintValues(QPainter& painter) const;
    void paintHandles(QPainter& painter) const;

    View& view_;
    Scaling axis_; ///< spans the values and the limits, and stays still during a drag
    std::vector<int> counts_;
    int selected_ = 0;
    bool dragging_ = false;
};

} // namespace trigon::views
