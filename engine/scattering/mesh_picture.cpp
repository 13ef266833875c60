#include "scattering/mesh_picture.hpp"

#include "core/text.hpp"
#include "scattering/matrix.hpp"

#include <unordered_map>

namespace trigon::scattering {
namespace {

constexpr std::size_t mostTriangles = 200000;

/// Merges the vertices in each cell of a grid (Rossignac and Borrel 1993).
Mesh clustered(const Mesh& mesh)
{
    constexpr int cells = 200;
    const Bounds box = mesh.bounds();
    const double scale = (cells - 1) / box.diagonal();
    Mesh coarse;
    std::unordered_map<int, int> vertexOfCell;
    const auto merged = [&](Vec3d vertex) {
        const Vec3d at = scale * (vertex - box.low);
        const int cell = (static_cast<int>(at.x) * cells + static_cast<int>(at.y)) * cells +
                         static_cast<int>(at.z);
        const auto [entry, isNew] = vertexOfCell.try_emplace(cell, coarse.vertices.size());
        if (isNew) {
            coarse.vertices.push_back(vertex);
        }
        return entry->second;
    };
    std::vector<int> renumbered(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, renumbered.begin(), merged);
    for (const auto& [a, b, c] : mesh.triangles) {
        const Mesh::Triangle t{renumbered[a], renumbered[b], renumbered[c]};
        if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) {
            coarse.triangles.push_back(t);
        }
    }
    return coarse;
}

/// A table has no outlines, so each element is drawn as an equilateral scale that overlaps its
/// neighbours.
Mesh scales(const std::vector<SurfaceElement>& elements)
{
    const std::size_t stride = 1 + elements.size() / mostTriangles;
    Mesh mesh;
    for (std::size_t i = 0; i < elements.size(); i += stride) {
        const auto& [area, centroid] = elements[i];
        const Vec3d side = cross(area, {0.36, 0.48, 0.8});
        if (length(side) > 0) {
            const double radius = 1.5 * std::sqrt(length(area) * static_cast<double>(stride));
            const Vec3d u = radius / length(side) * side;
            const Vec3d v = std::numbers::sqrt3 / 2 / length(area) * cross(area, u);
            const auto first = static_cast<int>(mesh.vertices.size());
            mesh.vertices.insert(mesh.vertices.end(),
                                 {centroid + u, centroid - 0.5 * u + v, centroid - 0.5 * u - v});
            mesh.triangles.push_back({first, first + 1, first + 2});
        }
    }
    return mesh;
}

} // namespace

Frame meshPicture(const io::MeshFile& file)
{
    const Mesh mesh = !file.elements.empty()                       ? scales(file.elements)
                      : file.mesh.triangles.size() > mostTriangles ? clustered(file.mesh)
                                                                   : file.mesh;
    std::vector<double> vertices;
    for (const Vec3d& vertex : mesh.vertices) {
        vertices.insert(vertices.end(), {vertex.x, vertex.y, vertex.z});
    }
    std::vector<std::int32_t> corners;
    for (const Mesh::Triangle& triangle : mesh.triangles) {
        corners.insert(corners.end(), triangle.begin(), triangle.end());
    }
    Frame frame;
    frame.put("vertices", {std::move(vertices), {mesh.vertices.size(), 3}, ""});
    frame.put("triangles", {std::move(corners), {mesh.triangles.size(), 3}, ""});
    frame.attributes.set("triangle_count", file.mesh.triangles.size() + file.elements.size());
    frame.attributes.set("repairs", join(file.repairs, "; "));
    return frame;
}

} // namespace trigon::scattering
