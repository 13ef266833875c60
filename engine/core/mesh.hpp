#pragma once

#include "core/vec3.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

namespace trigon {

/// The smallest box with edges along the axes that holds the points added to it.
struct Bounds {
    static constexpr double far = std::numeric_limits<double>::infinity();
    Vec3d low{far, far, far};
    Vec3d high{-far, -far, -far};

    void add(Vec3d point)
    {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
    [[nodiscard]] Vec3d centre() const { return 0.5 * (low + high); }
    [[nodiscard]] Vec3d size() const { return high - low; }
    [[nodiscard]] double diagonal() const { return std::sqrt(dot(size(), size())); }
};

/// Triangles that share vertices. Seen from outside a solid, corners run anticlockwise.
struct Mesh {
    using Triangle = std::array<std::int32_t, 3>;

    std::vector<Vec3d> vertices;
    std::vector<Triangle> triangles;

    [[nodiscard]] std::array<Vec3d, 3> corners(const Triangle& triangle) const
    {
        return {vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]};
    }

    [[nodiscard]] Bounds bounds() const
    {
        Bounds box;
        for (const Vec3d& vertex : vertices) {
            box.add(vertex);
        }
        return box;
    }
};

/// A flat piece of surface whose outline is unknown.
struct SurfaceElement {
    Vec3d area; ///< the outward normal times the area
    Vec3d centroid;
};

} // namespace trigon
