#include "io/mesh_shells.hpp"

#include <functional>

namespace trigon::io {
namespace {

/// A shell that faces outwards, and that can tell which points it encloses.
class Solid {
public:
    Solid(const Mesh& mesh, Shell shell) : mesh_(&mesh), shell_(std::move(shell))
    {
        const Vec3d origin = mesh.vertices[shell_.front()[0]];
        for (const Mesh::Triangle& triangle : shell_) {
            const auto [a, b, c] = mesh.corners(triangle);
            const Vec3d normal = cross(b - a, c - a);
            area_ += std::sqrt(dot(normal, normal)) / 2;
            volume_ += dot(normal, a - origin) / 6;
            for (const Vec3d& corner : {a, b, c}) {
                bounds_.include(corner);
            }
        }
        if (volume_ < 0) {
            volume_ = -volume_;
            turn();
        }
    }

    [[nodiscard]] double volume() const { return volume_; }
    [[nodiscard]] const Shell& shell() const { return shell_; }
    [[nodiscard]] bool turned() const { return turned_; }
    /// Thinner than float32 coordinates can tell.
    [[nodiscard]] bool isFlat() const { return volume_ <= 5e-8 * area_ * bounds_.diagonal(); }

    void turn()
    {
        for (Mesh::Triangle& triangle : shell_) {
            std::swap(triangle[1], triangle[2]);
        }
        turned_ = !turned_;
    }

    /// Tests points just beneath the corners and middles of the other's triangles, so that a shell
    /// that touches this one from within counts as inside.
    bool holds(const Solid& other)
    {
        const double depth = 1e-6 * bounds_.diagonal();
        for (int axis = 0; axis < 3; ++axis) {
            if (other.bounds_.low[axis] < bounds_.low[axis] - depth ||
                other.bounds_.high[axis] > bounds_.high[axis] + depth) {
                return false;
            }
        }
        if (columns_.empty()) {
            sortIntoColumns();
        }
        return std::ranges::all_of(other.shell_, [&](const Mesh::Triangle& triangle) {
            const auto [a, b, c] = mesh_->corners(triangle);
            const Vec3d normal = cross(b - a, c - a);
            const double size = std::sqrt(dot(normal, normal));
            const Vec3d middle = 0.2971 * a + 0.3617 * b + 0.3412 * c; // off every symmetry
            return size <= depth * other.bounds_.diagonal() ||
                   std::ranges::all_of(std::array{middle, a, b, c}, [&](Vec3d point) {
                       return holds(point + 0.01 * (middle - point) - depth / size * normal);
                   });
        });
    }

private:
    [[nodiscard]] int cell(double coordinate, int axis) const
    {
        const double share = (coordinate - bounds_.low[axis]) / bounds_.extent()[axis];
        return static_cast<int>(std::clamp(share * cells_, 0.0, cells_ - 1.0));
    }

    void sortIntoColumns()
    {
        cells_ = 1 + static_cast<int>(std::cbrt(static_cast<double>(shell_.size())));
        columns_.resize(static_cast<std::size_t>(cells_) * cells_);
        for (int t = 0; t < std::ssize(shell_); ++t) {
            Bounds box;
            for (const Vec3d& corner : mesh_->corners(shell_[t])) {
                box.include(corner);
            }
            for (int x = cell(box.low.x, 0); x <= cell(box.high.x, 0); ++x) {
                for (int y = cell(box.low.y, 1); y <= cell(box.high.y, 1); ++y) {
                    columns_[x * cells_ + y].push_back(t);
                }
            }
        }
    }

    /// Counts, with their signs, the triangles straight above the point.
    [[nodiscard]] bool holds(Vec3d point) const
    {
        int winding = 0;
        for (const int t : columns_[cell(point.x, 0) * cells_ + cell(point.y, 1)]) {
            const auto [a, b, c] = mesh_->corners(shell_[t]);
            const Vec3d weights{cross(b - point, c - point).z, cross(c - point, a - point).z,
                                cross(a - point, b - point).z};
            const double height = dot(weights, Vec3d{a.z - point.z, b.z - point.z, c.z - point.z});
            const auto [least, most] = std::minmax({weights.x, weights.y, weights.z, height});
            winding += (least > 0 ? 1 : 0) - (most < 0 ? 1 : 0);
        }
        return winding != 0;
    }

    const Mesh* mesh_;
    Shell shell_;
    Bounds bounds_;
    double area_ = 0;
    double volume_ = 0;
    bool turned_ = false;
    int cells_ = 0;
    std::vector<std::vector<int>> columns_; ///< the triangles over each cell of an x-y grid
};

} // namespace

ShellReport assembleShells(Mesh& mesh, std::vector<Shell> shells)
{
    std::vector<Solid> solids;
    solids.reserve(shells.size());
    for (Shell& shell : shells) {
        solids.emplace_back(mesh, std::move(shell));
    }
    ShellReport report;
    report.flat = static_cast<long long>(std::erase_if(solids, std::mem_fn(&Solid::isFlat)));
    std::ranges::stable_sort(solids, std::greater{}, &Solid::volume);

    std::vector<bool> isCavity(solids.size());
    for (std::size_t inner = 0; inner < solids.size(); ++inner) {
        const double larger = solids[inner].volume() * (1 + 1e-4);
        for (std::size_t outer = 0; solids[outer].volume() > larger; ++outer) {
            isCavity[inner] = isCavity[inner] != solids[outer].holds(solids[inner]);
        }
    }
    mesh.triangles.clear();
    for (std::size_t i = 0; i < solids.size(); ++i) {
        if (isCavity[i]) {
            solids[i].turn();
            ++report.cavities;
        }
        report.turned += solids[i].turned() ? 1 : 0;
        mesh.triangles.insert(mesh.triangles.end(), solids[i].shell().begin(),
                              solids[i].shell().end());
    }
    return report;
}

} // namespace trigon::io
