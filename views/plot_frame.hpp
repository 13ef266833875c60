#pragma once

#include "views/scaling.hpp"

#include <QRectF>

#include <optional>

namespace trigon::views {

struct PlotAxis {
    QString name;
    QString unit; ///< "deg" gets ticks and readouts that suit angles
    Scale scale = Scale::Linear;
    std::optional<Range> limits; ///< by default, those of the data
    bool inverted = false;       ///< values grow to the left, or downwards
    std::vector<Tick> ticks;     ///< by default, round values
    double knee = 0;             ///< of a `Symlog` scale
};

/// One axis of a plot as laid out: values against pixels.
struct PlotRuler {
    Scaling scaling;
    double start = 0; ///< the pixel of share 0
    double end = 1;   ///< the pixel of share 1

    /// Clamped far outside the plot, since painters overflow on huge coordinates.
    [[nodiscard]] double pixel(double value) const
    {
        return start + std::clamp(scaling.share(value), -50.0, 50.0) * (end - start);
    }
    [[nodiscard]] double share(double pixel) const { return (pixel - start) / (end - start); }
    [[nodiscard]] double value(double pixel) const { return scaling.value(share(pixel)); }
};

/// Where the data of a plot lie in its widget.
struct PlotFrame {
    QRectF area;
    PlotRuler x;
    PlotRuler y;

    [[nodiscard]] QPointF pixel(QPointF point) const
    {
        return {x.pixel(point.x()), y.pixel(point.y())};
    }
    [[nodiscard]] QPointF point(QPointF pixel) const
    {
        return {x.value(pixel.x()), y.value(pixel.y())};
    }
};

} // namespace trigon::views
