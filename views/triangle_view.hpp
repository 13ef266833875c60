#pragma once

#include "views/view.hpp"

#include <array>
#include <vector>

namespace trigon::views {

/// The lengths of the base, of the side that leaves its left end, and of the side that closes.
using Sides = std::array<double, 3>;

struct TriangleFigure {
    Sides sides{};
    std::array<QString, 3> sideNames;
    QString angleName; ///< between the first two sides; without a name it is not marked
    QString unit;
    /// Other shapes, drawn faintly from the same corner and along the same base.
    std::vector<Sides> spread;
};

/// A triangle drawn to scale.
class TriangleView : public View {
    Q_OBJECT
public:
    using View::View;

    void setFigure(std::optional<TriangleFigure> figure);
    [[nodiscard]] const std::optional<TriangleFigure>& figure() const { return figure_; }
    /// The left and right ends of the base and the apex, in the widget.
    [[nodiscard]] QPolygonF corners() const;

    [[nodiscard]] bool isEmpty() const override { return !figure_; }
    [[nodiscard]] Table table() const override;

protected:
    void paintView(QPainter& painter) override;

private:
    [[nodiscard]] QTransform toWidget() const;
    void paintLabels(QPainter& painter) const;
    void paintRuler(QPainter& painter) const;

    std::optional<TriangleFigure> figure_;
};

} // namespace trigon::views
