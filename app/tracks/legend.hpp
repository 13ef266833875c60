#pragma once

#include "app/tracks/display.hpp"

class QWidget;

namespace trigon::app::tracks {

/// One line that names the strokes and dots on show.
QWidget* makeLegend(Display& display);

} // namespace trigon::app::tracks
