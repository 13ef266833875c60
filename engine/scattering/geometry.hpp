#pragma once

#include "core/mesh.hpp"
#include "scattering/matrix.hpp"
#include "scattering/shape.hpp"

#include <optional>

namespace trigon::scattering {

/// The part from z = `low` to `high` of the unit sphere, or of a cone about the z axis.
struct Zone {
    bool spherical = false;
    double low = 0;
    double high = 0;
    double radius = 0; ///< of the cone at z = 0
    double slope = 0;  ///< change of the cone's radius with z

    [[nodiscard]] double radiusAt(double z) const;
    [[nodiscard]] double volume() const;
    [[nodiscard]] bool isWholeSphere() const { return spherical && low <= -1 && high >= 1; }
    [[nodiscard]] Bounds bounds(const Placement& placement) const;
};

/// Every curved built-in shape is the image of a zone.
struct CurvedShape {
    Zone zone;
    Placement placement;
};

/// Nothing for a polyhedron or a mesh.
std::optional<CurvedShape> curvedShape(const Shape& shape);

/// The surface of a built-in shape. A curved one gets `segments` sides around its axis, and its
/// vertices lie a little outside so that the volume is kept.
Mesh tessellate(const Shape& shape, int segments);

Mesh placed(Mesh mesh, const Placement& placement);

/// The part of a closed mesh between two heights, which may be infinite. Each cut is closed by a
/// fan of signed triangles: these may overlap, but every integral over the solid is exact.
Mesh slab(const Mesh& mesh, double low, double high);

} // namespace trigon::scattering
