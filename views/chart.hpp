#pragma once

#include "views/curve.hpp"
#include "views/plot.hpp"

namespace trigon::views {

/// Curves on shared axes, with a legend if several have names.
class Chart : public Plot {
    Q_OBJECT
public:
    using Plot::Plot;

    void setCurves(std::vector<Curve> curves);
    [[nodiscard]] const std::vector<Curve>& curves() const { return curves_; }

    [[nodiscard]] bool isEmpty() const override;
    [[nodiscard]] QString readoutAt(QPointF position) const override;
    [[nodiscard]] Table table() const override;
    void addActionsTo(QMenu& menu) override;

signals:
    /// The point nearest to a click.
    void pointPicked(int curve, int point);

protected:
    [[nodiscard]] Scaling fit(Qt::Orientation direction, Scale scale) const override;
    [[nodiscard]] QMarginsF extraMargins() const override;
    [[nodiscard]] bool isImage() const override { return false; }
    void paintData(QPainter& painter, const PlotFrame& frame) override;
    void paintMargins(QPainter& painter, const PlotFrame& frame) override;
    void click(QPointF position) override;

private:
    struct Point {
        std::size_t curve;
        std::size_t index;
    };
    struct LegendEntry {
        std::size_t curve;
        QString text;
        QRectF box;
        double sampleWidth;
    };

    [[nodiscard]] std::optional<Point> nearest(QPointF position) const;
    [[nodiscard]] std::vector<LegendEntry> legend(double sampleWidth, double gap) const;
    [[nodiscard]] std::vector<LegendEntry> legend() const;

    std::vector<Curve> curves_;
};

} // namespace trigon::views
