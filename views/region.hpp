#pragma once

#include "views/camera.hpp"

#include <vector>

namespace trigon::views {

/// A box, or the ball that just fits into a cube.
struct Region {
    Box box;
    bool ball = false;

    [[nodiscard]] double radius() const { return (box.max.x - box.min.x) / 2; }
    /// The faces of a box, or three circles of a ball; if `flat`, only the one across z.
    [[nodiscard]] std::vector<std::vector<Vec3d>> outline(bool flat) const;
    bool operator==(const Region&) const = default;
};

} // namespace trigon::views
