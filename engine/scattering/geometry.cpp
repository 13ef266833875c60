#include "scattering/geometry.hpp"

#include <algorithm>

namespace trigon::scattering {
namespace {

using Ring = std::vector<Vec3d>;

Ring polygon(int sides, double radius, double z)
{
    Ring ring;
    for (int i = 0; i < sides; ++i) {
        const double azimuth = 2 * pi * i / sides;
        ring.push_back({radius * std::cos(azimuth), radius * std::sin(azimuth), z});
    }
    return ring;
}

Ring rectangle(double halfX, double halfY, double z)
{
    return {{halfX, halfY, z}, {-halfX, halfY, z}, {-halfX, -halfY, z}, {halfX, -halfY, z}};
}

/// Joins anticlockwise rings of equal size, lowest first, and closes both ends.
Mesh loft(const std::vector<Ring>& rings)
{
    Mesh mesh;
    for (const Ring& ring : rings) {
        mesh.vertices.insert(mesh.vertices.end(), ring.begin(), ring.end());
    }
    const auto size = static_cast<int>(rings.front().size());
    const int top = static_cast<int>(mesh.vertices.size()) - size;
    for (int corner = 0; corner < top; ++corner) {
        const int next = corner - corner % size + (corner + 1) % size;
        mesh.triangles.push_back({corner, next, next + size});
        mesh.triangles.push_back({corner, next + size, corner + size});
    }
    for (int i = 1; i + 1 < size; ++i) {
        mesh.triangles.push_back({0, i + 1, i});
        mesh.triangles.push_back({top, top + i, top + i + 1});
    }
    return mesh;
}

Mesh tessellate(const Zone& zone, int segments)
{
    const double turn = 2 * pi / segments;
    const double equalArea = std::sqrt(turn / std::sin(turn));
    std::vector<Ring> rings{polygon(segments, equalArea * zone.radiusAt(zone.low), zone.low)};
    if (zone.spherical) {
        const int bands = segments / 2;
        const double first = std::asin(zone.low);
        const double step = (std::asin(zone.high) - first) / bands;
        const double meanSag = step * step / 12;
        for (int band = 1; band < bands; ++band) {
            const double latitude = first + band * step;
            rings.push_back(polygon(segments, equalArea * (1 + meanSag) * std::cos(latitude),
                                    (1 + meanSag) * std::sin(latitude)));
        }
    }
    rings.push_back(polygon(segments, equalArea * zone.radiusAt(zone.high), zone.high));
    return loft(rings);
}

/// Keeps the side of the plane z = `level` to which `up` (+1 or -1) points.
class HalfSpace {
public:
    HalfSpace(double level, double up) : level_(level), up_(up) {}

    Mesh clip(const Mesh& mesh)
    {
        renumbered_.assign(mesh.vertices.size(), -1);
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
            if (up_ * (mesh.vertices[i].z - level_) > 0) {
                renumbered_[i] = add(mesh.vertices[i]);
            }
        }
        for (const Mesh::Triangle& triangle : mesh.triangles) {
            clip(mesh, triangle);
        }
        closeCut();
        return std::move(kept_);
    }

private:
    int add(Vec3d vertex)
    {
        kept_.vertices.push_back(vertex);
        return static_cast<int>(kept_.vertices.size()) - 1;
    }

    /// Both triangles at an edge name its inner end first, and so find the same point.
    int addCrossing(Vec3d inner, Vec3d outer)
    {
        Vec3d point = inner + (level_ - inner.z) / (outer.z - inner.z) * (outer - inner);
        point.z = level_;
        return add(point);
    }

    void clip(const Mesh& mesh, const Mesh::Triangle& triangle)
    {
        std::array<int, 4> outline{};
        std::array<int, 2> cut{-1, -1};
        int count = 0;
        for (int i = 0; i < 3; ++i) {
            const int from = triangle[i];
            const int to = triangle[(i + 1) % 3];
            if (renumbered_[from] >= 0) {
                outline[count++] = renumbered_[from];
                if (renumbered_[to] < 0) {
                    outline[count++] = cut[1] = addCrossing(mesh.vertices[from], mesh.vertices[to]);
                }
            } else if (renumbered_[to] >= 0) {
                outline[count++] = cut[0] = addCrossing(mesh.vertices[to], mesh.vertices[from]);
            }
        }
        for (int i = 2; i < count; ++i) {
            kept_.triangles.push_back({outline[0], outline[i - 1], outline[i]});
        }
        if (cut[0] >= 0) {
            rim_.push_back(cut);
        }
    }

    void closeCut()
    {
        for (const auto& [from, to] : rim_) {
            if (from != rim_.front()[0]) {
                kept_.triangles.push_back({rim_.front()[0], from, to});
            }
        }
    }

    double level_;
    double up_;
    Mesh kept_;
    std::vector<int> renumbered_;
    std::vector<std::array<int, 2>> rim_;
};

} // namespace

double Zone::radiusAt(double z) const
{
    return spherical ? std::sqrt(std::max(0.0, 1 - z * z)) : std::max(0.0, radius + slope * z);
}

double Zone::volume() const
{
    // Simpson's rule is exact for the quadratic area of the cross-section.
    const auto area = [this](double z) { return pi * radiusAt(z) * radiusAt(z); };
    return (high - low) / 6 * (area(low) + 4 * area((low + high) / 2) + area(high));
}

Bounds Zone::bounds(const Placement& placement) const
{
    const auto reach = [this](Vec3d direction) {
        const auto at = [&](double z) {
            return direction.z * z + std::hypot(direction.x, direction.y) * radiusAt(z);
        };
        return spherical ? at(std::clamp(direction.z / length(direction), low, high))
                         : std::max(at(low), at(high));
    };
    Bounds box;
    for (int axis = 0; axis < 3; ++axis) {
        box.low[axis] = placement.shift[axis] - reach(-1.0 * placement.map.row(axis));
        box.high[axis] = placement.shift[axis] + reach(placement.map.row(axis));
    }
    return box;
}

std::optional<CurvedShape> curvedShape(const Shape& shape)
{
    const double r = shape.radius;
    const double height = std::min(shape.height, shape.naturalHeight());
    switch (shape.type) {
    case ShapeType::Cylinder:
        return CurvedShape{{false, 0, height, r, 0}, {}};
    case ShapeType::Cone:
        return CurvedShape{{false, 0, height, r, -1 / std::tan(shape.angle * degree)}, {}};
    case ShapeType::Sphere:
        return CurvedShape{{true, -1, 1}, {Matrix::scaling(r, r, r), {0, 0, r}}};
    case ShapeType::Spheroid:
        return CurvedShape{{true, -1, 1}, {Matrix::scaling(r, r, height / 2), {0, 0, height / 2}}};
    case ShapeType::TruncatedSphere:
        return CurvedShape{{true, 1 - height / r, 1},
                           {Matrix::scaling(r, r, r), {0, 0, height - r}}};
    default:
        return std::nullopt;
    }
}

Mesh tessellate(const Shape& shape, int segments)
{
    if (const auto curved = curvedShape(shape)) {
        return placed(tessellate(curved->zone, segments), curved->placement);
    }
    const double height = std::min(shape.height, shape.naturalHeight());
    if (shape.type == ShapeType::Prism) {
        const double radius = shape.edge / (2 * std::sin(pi / shape.sides));
        return loft({polygon(shape.sides, radius, 0), polygon(shape.sides, radius, height)});
    }
    const double inset =
        shape.type == ShapeType::Pyramid ? height / std::tan(shape.angle * degree) : 0;
    return loft({rectangle(shape.length / 2, shape.width / 2, 0),
                 rectangle(shape.length / 2 - inset, shape.width / 2 - inset, height)});
}

Mesh placed(Mesh mesh, const Placement& placement)
{
    std::ranges::transform(mesh.vertices, mesh.vertices.begin(), placement);
    return mesh;
}

Mesh slab(const Mesh& mesh, double low, double high)
{
    return HalfSpace(high, -1).clip(HalfSpace(low, 1).clip(mesh));
}

} // namespace trigon::scattering
