#include "histogram/lab/triangle_set.hpp"

#include "core/random.hpp"
#include "spatial/kd_tree.hpp"

#include <numbers>

namespace trigon::histogram {
namespace {

using std::numbers::pi;

constexpr double box = 400;
constexpr double filamentLength = 40;
constexpr int filaments = 4800;
constexpr int pointsPerFilament = 40; ///< on average
constexpr double density = filaments * pointsPerFilament / (box * box * box);
/// Beyond the longest third side.
constexpr double reach = 18.5;
constexpr std::size_t pivotsForXi = 8000;

double lengthOf(Vec3d step)
{
    return std::sqrt(dot(step, step));
}

/// Filaments that leave the box come back on the other side, so the density is even.
std::vector<Vec3d> scatterPoints(const TriangleSource& source, Random& random)
{
    const auto gaussian = [&] { return Vec3d{random.normal(), random.normal(), random.normal()}; };
    std::vector<std::pair<Vec3d, Vec3d>> segments(filaments);
    for (auto& [start, along] : segments) {
        start = {random.uniform(0, box), random.uniform(0, box), random.uniform(0, box)};
        along = gaussian();
        along = filamentLength / lengthOf(along) * along;
    }
    std::vector<Vec3d> points(filaments * pointsPerFilament);
    for (Vec3d& point : points) {
        const auto& [start, along] = segments[random.below(filaments)];
        point = start + random.uniform() * along;
        point = point + source.thickness * gaussian();
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] -= box * std::floor(point[axis] / box);
        }
    }
    return points;
}

struct Neighbour {
    Vec3d step;
    double distance = 0;
};

void findNeighbours(const TreeView& tree, Vec3d pivot, std::vector<Neighbour>& found)
{
    found.clear();
    tree.walk(
        [&](const Bounds& bounds) { return lengthOf(gapBetween(bounds, {pivot, pivot})) < reach; },
        [&](std::int64_t leaf) {
            for (std::int64_t i = tree.first(0, leaf); i < tree.last(0, leaf); ++i) {
                const Vec3d step = tree.points[i] - pivot;
                if (const double distance = lengthOf(step); distance > 0 && distance < reach) {
                    found.push_back({step, distance});
                }
            }
        });
}

void addTriangles(const std::vector<Neighbour>& neighbours, std::vector<Triangle>& triangles)
{
    for (const auto& [first, a] : neighbours) {
        if (a < sideRange[0] || a >= sideRange[1]) {
            continue;
        }
        for (const auto& [second, b] : neighbours) {
            if (b >= a * ratioRange[0] && b < a * ratioRange[1]) {
                triangles.push_back({a, b, std::clamp(dot(first, second) / (a * b), -1.0, 1.0)});
            }
        }
    }
}

} // namespace

TriangleSet makeTriangles(const TriangleSource& source, Sink& sink)
{
    sink.phase("Gathering triangles");
    Random random(source.seed);
    const std::vector<Vec3d> points = scatterPoints(source, random);
    const KdTree tree(points, 32, sink);

    TriangleSet set;
    set.xi.resize(static_cast<std::size_t>(reach / TriangleSet::xiStep));
    std::size_t pivots = 0;
    std::size_t pivotsOfTriangles = 0;
    std::vector<Neighbour> neighbours;
    for (const Vec3d pivot : points) { // they are in random order
        const bool wanted = std::ssize(set.triangles) < source.count;
        if (!wanted && pivots >= pivotsForXi) {
            break;
        }
        if (std::min({pivot.x, pivot.y, pivot.z}) < reach ||
            std::max({pivot.x, pivot.y, pivot.z}) > box - reach) {
            continue;
        }
        sink.throwIfCancelled();
        findNeighbours(tree.view(), pivot, neighbours);
        ++pivots;
        for (const Neighbour& neighbour : neighbours) {
            ++set.xi[static_cast<std::size_t>(neighbour.distance / TriangleSet::xiStep)];
        }
        if (wanted) {
            ++pivotsOfTriangles;
            addTriangles(neighbours, set.triangles);
        }
    }
    for (int bin = 0; double& pairs : set.xi) {
        const double shell =
            4 * pi / 3 * std::pow(TriangleSet::xiStep, 3) * (3 * bin * (bin + 1) + 1);
        pairs = pairs / (static_cast<double>(pivots) * density * shell) - 1;
        ++bin;
    }
    set.randomDensity = static_cast<double>(pivotsOfTriangles) * density * density * 8 * pi * pi;
    return set;
}

} // namespace trigon::histogram
