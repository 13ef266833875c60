#pragma once

#include "views/plot_frame.hpp"

#include <QFontMetricsF>

class QPainter;

namespace trigon::views {

struct Theme;

/// The ticks that fit along an axis `length` pixels long.
std::vector<Tick> ticksAlong(Qt::Orientation direction, const PlotAxis& axis,
                             const Scaling& scaling, double length, const QFontMetricsF& metrics);
/// The room left of a plot for these ticks and a title.
double leftMargin(const std::vector<Tick>& ticks, const QFontMetricsF& metrics);
double bottomMargin(const QFontMetricsF& metrics);

void paintPlotAxes(QPainter& painter, const PlotFrame& frame, const PlotAxis& x, const PlotAxis& y,
                   const Theme& theme, bool withGrid);

} // namespace trigon::views
