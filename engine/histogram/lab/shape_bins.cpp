#include "histogram/lab/shape_bins.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trigon::histogram {
namespace {

constexpr double degree = std::numbers::pi / 180;

using Ends = std::array<double, 2>;

std::array<Ends, 3> rangesOf(Parameterisation way)
{
    const auto [shortest, longest] = sideRange;
    const auto [least, most] = ratioRange;
    if (way == Parameterisation::Sides) {
        return {sideRange, Ends{shortest * least, longest * most},
                Ends{shortest * (least - 1), longest * (most + 1)}};
    }
    return {sideRange, ratioRange, way == Parameterisation::Angle ? Ends{0, 180} : Ends{-1, 1}};
}

} // namespace

double Triangle::c() const
{
    return std::sqrt(a * a + b * b - 2 * a * b * mu);
}

Coordinates coordinatesOf(Parameterisation way, const Triangle& triangle)
{
    const auto [a, b, mu] = triangle;
    if (way == Parameterisation::Sides) {
        return {a, b, triangle.c()};
    }
    return {a, b / a, way == Parameterisation::Angle ? std::acos(mu) / degree : mu};
}

Triangle triangleAt(Parameterisation way, const Coordinates& coordinates)
{
    const auto [x, y, z] = coordinates;
    const double a = std::clamp(x, sideRange[0], sideRange[1]);
    const double b = std::clamp(way == Parameterisation::Sides ? y : a * y, a * ratioRange[0],
                                a * ratioRange[1]);
    const double mu = way == Parameterisation::Sides   ? (a * a + b * b - z * z) / (2 * a * b)
                      : way == Parameterisation::Angle ? std::cos(z * degree)
                                                       : z;
    return {a, b, std::clamp(mu, -1.0, 1.0)};
}

std::vector<Axis> ShapeBins::axes() const
{
    const double growth = 3 * spacing;
    std::vector<Axis> all;
    for (const auto& [min, max] : rangesOf(parameterisation)) {
        std::vector<double> edges{min};
        for (int edge = 1; edge < count; ++edge) {
            const double share = (edge + offset) / count;
            const bool even = std::abs(growth) < 1e-9;
            edges.push_back(std::lerp(
                min, max, even ? share : std::expm1(growth * share) / std::expm1(growth)));
        }
        edges.push_back(max);
        all.emplace_back(std::move(edges));
    }
    return all;
}

} // namespace trigon::histogram
