#pragma once

#include "core/axis.hpp"

#include <array>
#include <cstdint>

namespace trigon::histogram {

/// A triangle as seen from one corner, in Mpc/h.
struct Triangle {
    double a = 0;  ///< the shorter side there
    double b = 0;  ///< the longer one
    double mu = 0; ///< the cosine of the angle between them

    [[nodiscard]] double c() const;
};

/// The lab's triangles have a in this range, b / a in the next, and any angle.
constexpr std::array sideRange{3.0, 5.0};
constexpr std::array ratioRange{1.5, 2.5};

/// Three numbers for a triangle. The first fixes a, and the second then b.
enum class Parameterisation : std::uint8_t {
    Angle,  ///< s = a, q = b / a, θ in degrees
    Cosine, ///< s, q, cos θ
    Sides,  ///< a, b, c
};

using Coordinates = std::array<double, 3>;

Coordinates coordinatesOf(Parameterisation way, const Triangle& triangle);
/// The nearest of the lab's triangles, where the coordinates give none.
Triangle triangleAt(Parameterisation way, const Coordinates& coordinates);

/// One way to bin the lab's triangles.
struct ShapeBins {
    Parameterisation parameterisation = Parameterisation::Angle;
    int count = 12;     ///< on each axis
    double offset = 0;  ///< of the inner edges, in bins
    double spacing = 0; ///< the last bin is about e^(3 spacing) times as wide as the first

    /// They span the lab's triangles.
    [[nodiscard]] std::vector<Axis> axes() const;
};

} // namespace trigon::histogram
