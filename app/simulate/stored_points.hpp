#pragma once

#include "app/selection/selectable.hpp"
#include "app/simulate/hand_over.hpp"

namespace trigon::app::simulate {

/// The particles and halos of one moment, as far as files hold all of them.
struct StoredPoints {
    std::vector<Selectable> catalogs;
    QString note; ///< why some cannot be counted
};

/// `shown` is a frame of `run`, or the result of a `halos` job that `workspace` shows.
StoredPoints storedPoints(const Frame& shown, const std::optional<RunSoFar>& run,
                          Workspace& workspace);

} // namespace trigon::app::simulate
