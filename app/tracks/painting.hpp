#pragma once

#include "app/tracks/display.hpp"

class QPainter;

namespace trigon::app::tracks {

/// Paints in any view. Of the paths that reach into `area`, it takes an even sample if they are
/// too many to tell apart. Returns whether it drew all.
bool paintDrawing(QPainter& painter, const Drawing& drawing, const Display::Projector& project,
                  const QRectF& area);

} // namespace trigon::app::tracks
