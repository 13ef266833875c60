#include "views/crowding.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace trigon::views {
namespace {

class Grid {
public:
    Grid(const Box& box, std::size_t points) : box_(box)
    {
        const Vec3d size = box.max - box.min;
        const double cells = std::clamp(static_cast<double>(points), 1.0, 1e6);
        const double spacing = std::cbrt(size.x * size.y * size.z / cells);
        for (int axis = 0; axis < 3; ++axis) {
            cells_[axis] = static_cast<int>(std::clamp(size[axis] / spacing, 1.0, 512.0));
        }
    }

    [[nodiscard]] std::size_t nodes() const
    {
        return static_cast<std::size_t>(cells_[0] + 2) * (cells_[1] + 2) * (cells_[2] + 2);
    }
    [[nodiscard]] int cells() const { return cells_[0] * cells_[1] * cells_[2]; }

    /// Calls `visit(node, weight)` for the eight nodes round the point.
    template <typename Visit>
    void spread(Vec3f point, Visit visit) const
    {
        std::array<int, 3> below{};
        std::array<float, 3> rest{};
        for (int axis = 0; axis < 3; ++axis) {
            const double share = (point[axis] - box_.min[axis]) / (box_.max[axis] - box_.min[axis]);
            const double place = std::clamp(share, 0.0, 1.0) * cells_[axis];
            below[axis] = static_cast<int>(place);
            rest[axis] = static_cast<float>(place - below[axis]);
        }
        for (int corner = 0; corner < 8; ++corner) {
            std::size_t node = 0;
            float weight = 1;
            for (int axis = 0; axis < 3; ++axis) {
                const int step = (corner >> axis) % 2;
                node = node * (cells_[axis] + 2) + below[axis] + step;
                weight *= step == 1 ? rest[axis] : 1 - rest[axis];
            }
            visit(node, weight);
        }
    }

private:
    Box box_;
    std::array<int, 3> cells_{};
};

} // namespace

std::vector<float> crowding(const std::vector<Vec3f>& points, const Box& box)
{
    const Grid grid(box, points.size());
    std::vector<float> counts(grid.nodes());
    for (const Vec3f& point : points) {
        grid.spread(point, [&](std::size_t node, float weight) { counts[node] += weight; });
    }
    const float mean = static_cast<float>(points.size()) / static_cast<float>(grid.cells());
    std::vector<float> densities(points.size());
    for (std::size_t index = 0; index < points.size(); ++index) {
        grid.spread(points[index], [&](std::size_t node, float weight) {
            densities[index] += weight * counts[node] / mean;
        });
    }
    return densities;
}

} // namespace trigon::views
