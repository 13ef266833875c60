#pragma once

#include "views/histogram.hpp"
#include "views/scene_parts.hpp"

#include <map>
#include <memory>

namespace trigon::views {

/// What a view draws, as geometry for another 3D program: bins, or else points and parts. It shares
/// immutable data with the view, so it is cheap to make and another thread may read it.
struct Model {
    Histogram bins;
    std::array<int, 3> order{0, 1, 2}; ///< which axes of the bins or points are x, y and z
    Array positions;                   ///< [n, 3]
    Array values;                      ///< [n], or empty
    QString valueName;
    std::map<std::string, std::shared_ptr<const ScenePart>> parts;

    [[nodiscard]] bool isGrid() const { return bins.values.size() > 0; }
    [[nodiscard]] bool empty() const { return !isGrid() && positions.size() == 0 && parts.empty(); }
};

} // namespace trigon::views
