#pragma once

#include "views/camera.hpp"

#include <vector>

namespace trigon::views {

/// The density round each point over the mean in `box`, by cloud-in-cell counts on a grid with
/// about one cell for each point. It is for colouring, not for measuring.
std::vector<float> crowding(const std::vector<Vec3f>& points, const Box& box);

} // namespace trigon::views
