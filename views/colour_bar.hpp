#pragma once

#include "views/colour_scale.hpp"

#include <QFontMetricsF>
#include <QRectF>

class QMenu;
class QPainter;

namespace trigon::views {

struct Theme;
class View;

/// The width that `paintColourBar` needs. It does not depend on the limits, so that a plot stays
/// in place while they change.
double colourBarWidth(const QFontMetricsF& metrics);

/// An upright bar at the left of `area`, then its ticks, then its title.
void paintColourBar(QPainter& painter, const QRectF& area, const ColourScale& colours,
                    const QString& title, const Theme& theme);

/// Adds the usual choices of map, scale and limits, and the way to the colour editor.
void addColourActions(QMenu& menu, View& view);

} // namespace trigon::views
