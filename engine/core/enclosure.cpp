#include "core/enclosure.hpp"

#include <fmt/ranges.h>

namespace trigon {
namespace {

Vec3d vectorOf(const std::array<double, 3>& numbers)
{
    return {numbers[0], numbers[1], numbers[2]};
}

} // namespace

bool Enclosure::holds(Vec3d point) const
{
    if (radius) {
        const Vec3d way = point - vectorOf(*centre);
        return exact::dot(way, way) <= exact::square(*radius);
    }
    const Vec3d above = point - vectorOf(*min);
    const Vec3d below = vectorOf(*max) - point;
    return std::min({above.x, above.y, above.z, below.x, below.y, below.z}) >= 0;
}

std::vector<std::size_t> Enclosure::rowsAmong(std::span<const Vec3d> points) const
{
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < points.size(); ++row) {
        if (holds(points[row])) {
            rows.push_back(row);
        }
    }
    return rows;
}

std::string Enclosure::stamp() const
{
    return radius ? fmt::format("ball {} {}", *centre, *radius)
                  : fmt::format("box {} {}", *min, *max);
}

void describe(Schema<Enclosure>& schema)
{
    schema.add("min", &Enclosure::min, "Lower corner").unit(Unit::MpcOverH);
    schema.add("max", &Enclosure::max, "Upper corner").unit(Unit::MpcOverH);
    schema.add("centre", &Enclosure::centre, "Centre").unit(Unit::MpcOverH);
    schema.add("radius", &Enclosure::radius, "Radius").unit(Unit::MpcOverH).atLeast(0);
    schema.check([](const Enclosure& given) {
        const bool box = given.min && given.max && !given.centre && !given.radius;
        const bool ball = given.centre && given.radius && !given.min && !given.max;
        if (!box && !ball) {
            throw InputError("give min and max for a box, or centre and radius for a ball.");
        }
        if (box && !std::ranges::equal(*given.min, *given.max, std::less_equal())) {
            throw InputError("max", "must not be below min on any axis.");
        }
    });
}

} // namespace trigon
