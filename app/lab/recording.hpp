#pragma once

#include "core/frame.hpp"

namespace trigon::app::lab {

/// The result of a `race` job, as `./run bench race` recorded it in resources/race.toml.
const Frame& recordedRace();

} // namespace trigon::app::lab
