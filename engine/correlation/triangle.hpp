#pragma once

#include "core/axis.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace trigon::correlation {

/// Three numbers for a triangle whose sides are r1 <= r2 <= r3.
enum class TripletMode : std::uint8_t {
    Sqt,   ///< at each vertex: the shorter side, the longer over the shorter, the angle in degrees
    Sides, ///< r1, r2, r3
    Ruv,   ///< r2, r1 / r2, (r3 - r2) / r1
};

using Sides = std::array<double, 3>;
using TriangleCoordinates = std::array<double, 3>;
using TriangleBin = std::array<int, 3>;

/// For `Sqt` the two sides at the vertex and then the one opposite; otherwise r1, r2, r3.
/// Coordinates that no triangle has give sides that are out of order or do not close.
Sides sidesAt(TripletMode mode, const TriangleCoordinates& coordinates);

/// The histogram entries of a triangle: three for `Sqt`, else one; none if a side is 0.
std::vector<TriangleCoordinates> entriesOf(TripletMode mode, Sides sides);

/// A triangle that stands for a share of a bin.
struct WeightedTriangle {
    Sides sides;
    double weight = 0; ///< its share of the bin's integral of a b c da db dc
};

struct TriangleBinning {
    TripletMode mode = TripletMode::Sqt;
    std::array<Axis, 3> axes;

    [[nodiscard]] std::size_t size() const;
    /// The bin at a position in C order, and back.
    [[nodiscard]] TriangleBin binAt(std::size_t index) const;
    [[nodiscard]] std::size_t indexOf(const TriangleBin& bin) const;
    [[nodiscard]] std::optional<TriangleBin> find(const TriangleCoordinates& coordinates) const;

    /// The longest side, with every axis at its top.
    [[nodiscard]] double reach() const;
    /// The sides at the arithmetic midpoints of the three axes.
    [[nodiscard]] Sides centralSides(const TriangleBin& bin) const;
    /// Whether triangles fill some of the bin's volume.
    [[nodiscard]] bool isPossible(const TriangleBin& bin) const;
    /// Gauss points that spread over the bin's possible triangles as randoms do, `order` to an
    /// axis. Their weights add up to the integral of a b c da db dc; none if it is 0.
    [[nodiscard]] std::vector<WeightedTriangle> quadrature(const TriangleBin& bin, int order) const;
};

} // namespace trigon::correlation
