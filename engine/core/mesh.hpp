#pragma once

#include "core/bounds.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace trigon {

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
            box.include(vertex);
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
