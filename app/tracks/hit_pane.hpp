#pragma once

#include "app/tracks/display.hpp"
#include "views/panel.hpp"

namespace trigon::app::tracks {

/// The findings about the picked hit. Choosing one singles it out in the views.
views::Panel* hitPane(Display& display);

} // namespace trigon::app::tracks
