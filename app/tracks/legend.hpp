#pragma once

#include "app/tracks/display.hpp"

#include <QRectF>

class QPainter;
class QWidget;

namespace trigon::app::tracks {

/// Names the strokes and dots of a drawing, in as many lines as `room` has. Returns the room that
/// is left in the last of them.
QRectF paintLegend(QPainter& painter, const Drawing& drawing, QRectF room,
                   const views::Theme& theme);

/// One line for what is on show.
QWidget* makeLegend(Display& display);

} // namespace trigon::app::tracks
