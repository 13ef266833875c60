#include "views/scene_parts.hpp"

namespace trigon::views {

void Surface::addQuad(const std::array<Vec3d, 4>& corners)
{
    const auto first = static_cast<std::int32_t>(vertices.size());
    for (const Vec3d& corner : corners) {
        vertices.push_back({static_cast<float>(corner.x), static_cast<float>(corner.y),
                            static_cast<float>(corner.z)});
    }
    triangles.push_back({first, first + 1, first + 2});
    triangles.push_back({first, first + 2, first + 3});
}

void Surface::addBox(const Box& box)
{
    for (const std::vector<Vec3d>& face : facesOf(box)) {
        addQuad({face[0], face[1], face[2], face[3]});
    }
}

Vec3d pointAt(const Array& points, std::size_t row)
{
    return {points.at(3 * row), points.at(3 * row + 1), points.at(3 * row + 2)};
}

std::vector<std::vector<Vec3d>> facesOf(const Box& box)
{
    // Anticlockwise from outside.
    constexpr std::array<std::array<int, 4>, 6> corners{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    std::vector<std::vector<Vec3d>> faces;
    faces.reserve(corners.size());
    for (const auto& [a, b, c, d] : corners) {
        faces.push_back({box.corner(a), box.corner(b), box.corner(c), box.corner(d)});
    }
    return faces;
}

} // namespace trigon::views
