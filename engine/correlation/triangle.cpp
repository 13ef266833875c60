#include "correlation/triangle.hpp"

#include "core/quadrature.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace trigon::correlation {
namespace {

constexpr double degree = std::numbers::pi / 180;
constexpr double unbounded = std::numeric_limits<double>::infinity();

struct Interval {
    double low = 0;
    double high = 0;

    [[nodiscard]] Interval within(double lowest, double highest) const
    {
        return {std::max(low, lowest), std::min(high, highest)};
    }
    [[nodiscard]] bool empty() const { return !(high > low); }
};

using Rule = std::vector<QuadratureNode>;

/// `rule` on each piece into which the `kinks` cut `range`.
Rule spread(const Rule& rule, Interval range, std::vector<double> kinks = {})
{
    Rule nodes;
    kinks.push_back(range.high);
    std::ranges::sort(kinks);
    for (const double kink : kinks) {
        if (const Interval piece = range.within(range.low, kink); !piece.empty()) {
            const double half = (piece.high - piece.low) / 2;
            for (const QuadratureNode& node : rule) {
                nodes.push_back({piece.low + (1 - node.at) * half, node.weight * half});
            }
            range.low = kink;
        }
    }
    return nodes;
}

/// The part of a bin on each axis that the mode's coordinates can reach.
std::array<Interval, 3> physicalRanges(const TriangleBinning& binning, const TriangleBin& bin)
{
    const auto range = [&](std::size_t axis, double lowest, double highest) {
        const Axis& edges = binning.axes.at(axis);
        return Interval{edges.lower(bin.at(axis)), edges.upper(bin.at(axis))}.within(lowest,
                                                                                     highest);
    };
    switch (binning.mode) {
    case TripletMode::Sqt:
        return {range(0, 0, unbounded), range(1, 1, unbounded), range(2, 0, 180)};
    case TripletMode::Ruv:
        return {range(0, 0, unbounded), range(1, 0, 1), range(2, 0, 1)};
    case TripletMode::Sides:
        break;
    }
    return {range(0, 0, unbounded), range(1, 0, unbounded), range(2, 0, unbounded)};
}

/// a <= b <= c <= a + b cuts the bin; the integrand is a polynomial between the cuts' corners.
std::vector<WeightedTriangle> sidesQuadrature(const std::array<Interval, 3>& ranges,
                                              const Rule& rule)
{
    const auto [first, second, third] = ranges;
    const std::vector<double> corners{second.low, second.high, third.low, third.high};
    std::vector<double> kinks = corners;
    for (const double c : {third.low, third.high}) {
        kinks.push_back(c / 2);
        std::ranges::transform(corners, std::back_inserter(kinks), [=](double b) { return c - b; });
    }
    std::vector<WeightedTriangle> triangles;
    for (const QuadratureNode& a : spread(rule, first, kinks)) {
        const Interval middle = second.within(std::max(a.at, third.low - a.at), third.high);
        for (const QuadratureNode& b : spread(rule, middle, {third.low, third.high - a.at})) {
            for (const QuadratureNode& c : spread(rule, third.within(b.at, a.at + b.at))) {
                triangles.push_back(
                    {{a.at, b.at, c.at}, a.at * b.at * c.at * a.weight * b.weight * c.weight});
            }
        }
    }
    return triangles;
}

/// The half-angle form keeps its digits for slivers, where the plain cosine rule cancels.
Sides sidesAtVertex(double shorter, double ratio, double halfSine)
{
    const double longer = shorter * ratio;
    const double gap = longer - shorter;
    return {shorter, longer, std::sqrt(gap * gap + 4 * shorter * longer * halfSine * halfSine)};
}

/// For the modes whose bins are boxes of possible triangles.
std::vector<WeightedTriangle> boxQuadrature(TripletMode mode, const std::array<Interval, 3>& ranges,
                                            const Rule& rule)
{
    const Rule firsts = spread(rule, ranges[0]);
    const Rule seconds = spread(rule, ranges[1]);
    Rule thirds = spread(rule, ranges[2]);
    const bool atVertex = mode == TripletMode::Sqt;
    if (atVertex) {
        for (QuadratureNode& angle : thirds) {
            angle = {std::sin(angle.at * degree / 2),
                     angle.weight * std::sin(angle.at * degree) * degree};
        }
    }
    std::vector<WeightedTriangle> triangles;
    triangles.reserve(firsts.size() * seconds.size() * thirds.size());
    for (const QuadratureNode& first : firsts) {
        for (const QuadratureNode& second : seconds) {
            for (const QuadratureNode& third : thirds) {
                const Sides sides = atVertex ? sidesAtVertex(first.at, second.at, third.at)
                                             : sidesAt(mode, {first.at, second.at, third.at});
                // a b c da db dc over the product of the coordinates' differentials.
                const auto [a, b, c] = sides;
                const double density = a * a * b * b * (atVertex ? a : c);
                triangles.push_back({sides, density * first.weight * second.weight * third.weight});
            }
        }
    }
    return triangles;
}

} // namespace

Sides sidesAt(TripletMode mode, const TriangleCoordinates& coordinates)
{
    const auto [first, second, third] = coordinates;
    switch (mode) {
    case TripletMode::Sqt:
        return sidesAtVertex(first, second, std::sin(third * degree / 2));
    case TripletMode::Ruv:
        return {first * second, first, first * (1 + second * third)};
    case TripletMode::Sides:
        break;
    }
    return coordinates;
}

std::vector<TriangleCoordinates> entriesOf(TripletMode mode, Sides sides)
{
    std::ranges::sort(sides);
    const auto [r1, r2, r3] = sides;
    if (r1 == 0) {
        return {};
    }
    const auto vertex = [](double a, double b, double c) {
        const double cosine = std::clamp((a * a + b * b - c * c) / (2 * a * b), -1.0, 1.0);
        return TriangleCoordinates{a, b / a, std::min(std::acos(cosine) / degree, 180.0)};
    };
    switch (mode) {
    case TripletMode::Sqt:
        return {vertex(r1, r2, r3), vertex(r1, r3, r2), vertex(r2, r3, r1)};
    case TripletMode::Ruv:
        return {{r2, r1 / r2, std::min((r3 - r2) / r1, 1.0)}};
    case TripletMode::Sides:
        break;
    }
    return {sides};
}

std::size_t TriangleBinning::size() const
{
    return static_cast<std::size_t>(axes[0].size()) * axes[1].size() * axes[2].size();
}

TriangleBin TriangleBinning::binAt(std::size_t index) const
{
    const std::size_t row = index / axes[2].size();
    return {static_cast<int>(row / axes[1].size()), static_cast<int>(row % axes[1].size()),
            static_cast<int>(index % axes[2].size())};
}

std::size_t TriangleBinning::indexOf(const TriangleBin& bin) const
{
    return (static_cast<std::size_t>(bin[0]) * axes[1].size() + bin[1]) * axes[2].size() + bin[2];
}

std::optional<TriangleBin> TriangleBinning::find(const TriangleCoordinates& coordinates) const
{
    const auto first = axes[0].find(coordinates[0]);
    const auto second = axes[1].find(coordinates[1]);
    const auto third = axes[2].find(coordinates[2]);
    return first && second && third ? std::optional(TriangleBin{*first, *second, *third})
                                    : std::nullopt;
}

double TriangleBinning::reach() const
{
    switch (mode) {
    case TripletMode::Sqt:
        return axes[0].max() * (1 + axes[1].max());
    case TripletMode::Ruv:
        return axes[0].max() * (1 + axes[1].max() * axes[2].max());
    case TripletMode::Sides:
        break;
    }
    return axes[2].max();
}

Sides TriangleBinning::centralSides(const TriangleBin& bin) const
{
    return sidesAt(mode, {axes[0].centre(bin[0]), axes[1].centre(bin[1]), axes[2].centre(bin[2])});
}

bool TriangleBinning::isPossible(const TriangleBin& bin) const
{
    const std::array<Interval, 3> ranges = physicalRanges(*this, bin);
    if (std::ranges::any_of(ranges, &Interval::empty)) {
        return false;
    }
    const auto [first, second, third] = ranges;
    const Interval middle = second.within(first.low, third.high);
    return mode != TripletMode::Sides ||
           (!middle.empty() && std::min(first.high, middle.high) + middle.high > third.low);
}

std::vector<WeightedTriangle> TriangleBinning::quadrature(const TriangleBin& bin, int order) const
{
    const Rule& rule = gaussLegendre(order);
    const std::array<Interval, 3> ranges = physicalRanges(*this, bin);
    if (mode == TripletMode::Sides) {
        return isPossible(bin) ? sidesQuadrature(ranges, rule) : std::vector<WeightedTriangle>();
    }
    return boxQuadrature(mode, ranges, rule);
}

} // namespace trigon::correlation
