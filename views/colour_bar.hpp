#pragma once

#include "views/colour_scale.hpp"

#include <QFontMetricsF>
#include <QRectF>

#include <functional>

class QMenu;
class QPainter;

namespace trigon::views {

struct Theme;

/// The width that `paintColourBar` needs. It does not depend on the limits, so that a plot stays
/// in place while they change.
double colourBarWidth(const QFontMetricsF& metrics);

/// An upright bar at the left of `area`, then its ticks, then its title.
void paintColourBar(QPainter& painter, const QRectF& area, const ColourScale& colours,
                    const QString& title, const Theme& theme);

/// Adds the choices of map, scale and limits. `shown` are the limits that Lock would keep.
void addColourActions(QMenu& menu, const ColourStyle& style, Range shown,
                      const std::function<void(const ColourStyle&)>& choose);

} // namespace trigon::views
