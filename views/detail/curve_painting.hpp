#pragma once

#include "views/curve.hpp"
#include "views/plot_frame.hpp"

#include <QLineF>

class QPainter;

namespace trigon::views {

struct Theme;

/// Nothing if an axis cannot show the point.
std::optional<QPointF> pixelOf(const Curve& curve, std::size_t index, const PlotFrame& frame);

/// The curve must have its colour.
void paintCurve(QPainter& painter, const Curve& curve, const PlotFrame& frame, const Theme& theme);
/// A short piece of it, for a legend.
void paintSample(QPainter& painter, const Curve& curve, const QLineF& line, const Theme& theme);

} // namespace trigon::views
