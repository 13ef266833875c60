#include "correlation/counting/regions.hpp"

#include "core/bounds.hpp"

#include <algorithm>

namespace trigon::correlation {

RegionMap::RegionMap(std::span<const Vec3d> points, int regions) : cuts_(regions)
{
    std::vector<Vec3d> sorted(points.begin(), points.end());
    divide(sorted, 0, regions);
}

void RegionMap::divide(std::span<Vec3d> points, int first, int last)
{
    if (last - first < 2 || points.empty()) {
        return;
    }
    Bounds bounds;
    for (const Vec3d& point : points) {
        bounds.include(point);
    }
    const int axis = bounds.widestAxis();
    const int middle = (first + last) / 2;
    const std::size_t below = points.size() * (middle - first) / (last - first);
    std::ranges::nth_element(points, points.begin() + below, {},
                             [axis](const Vec3d& point) { return point[axis]; });
    cuts_[middle] = {axis, points[below][axis]};
    divide(points.first(below), first, middle);
    divide(points.subspan(below), middle, last);
}

std::vector<std::int32_t> RegionMap::regionsOf(std::span<const Vec3d> points) const
{
    std::vector<std::int32_t> regions;
    for (const Vec3d& point : points) {
        int first = 0;
        for (int last = static_cast<int>(cuts_.size()); last - first > 1;) {
            const int middle = (first + last) / 2;
            (point[cuts_[middle].axis] < cuts_[middle].at ? last : first) = middle;
        }
        regions.push_back(first);
    }
    return regions;
}

} // namespace trigon::correlation
