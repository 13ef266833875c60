#pragma once

#include "views/plot.hpp"

namespace trigon::views {

enum class CurveStyle : std::uint8_t { Line, Dashed, Markers, LineAndMarkers, Steps };

/// Points that an axis cannot show, such as NaN, leave a gap.
struct Curve {
    QString name; ///< a curve without one stays out of the legend
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> errors; ///< half the height of each error bar; may be empty
    CurveStyle style = CurveStyle::Line;
    /// Among the theme's series, which also gives the marker's shape; by default the curve's place.
    std::optional<int> colour;
    /// Context for the other curves: thin, without a say in the limits, and never read or picked.
    bool faint = false;
    /// Of the bins that the points stand for, one more than they; may be empty.
    std::vector<double> edges;
};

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
    };

    [[nodiscard]] std::optional<Point> nearest(QPointF position) const;
    [[nodiscard]] std::vector<LegendEntry> legend() const;

    std::vector<Curve> curves_;
};

} // namespace trigon::views
