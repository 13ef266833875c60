#pragma once

#include "scattering/facet_sum.hpp"
#include "scattering/scalar_math.hpp"

#include <cstdint>
#include <numbers>
#include <span>

/// Form factors of solids of revolution about the z axis, in float64, scaled by exp(-shift).
namespace trigon::scattering::scalar {

/// 2 J1(x) / x as a function of x squared: the transform of a disc over its area.
TRIGON_HOST_DEVICE inline Number discTransform(Number square)
{
    constexpr double seriesUpTo = 12; // either form is good to 1e-9 here
    Number term{1};
    Number sum = term;
    if (norm(square) < norm(norm(seriesUpTo))) {
        for (int k = 1; norm(term) > 1e-26; ++k) {
            term = term * square * (-0.25 / (k * (k + 1)));
            sum = sum + term;
        }
        return sum;
    }
    // Hankel's expansion, as an outgoing and an incoming wave.
    constexpr double pi = std::numbers::pi;
    const Number x = principalRoot(square);
    const Number inverse = reciprocal(x);
    Number alternating = sum;
    for (int k = 1; k < 16 && norm(term) > 1e-20; ++k) {
        term = term * timesI(inverse) * ((4 - norm(2.0 * k - 1)) / (8 * k));
        sum = sum + term;
        alternating = k % 2 == 0 ? alternating + term : alternating - term;
    }
    const Number outgoing = expI(x - Number{0.75 * pi}, 0.0);
    return (sum * outgoing + alternating * reciprocal(outgoing)) * inverse *
           principalRoot(inverse * (2 / pi));
}

/// One node of a quadrature along the axis.
struct Disc {
    double z = 0;
    double radiusSquared = 0;
    double volume = 0;
};

enum class ZoneForm : std::uint8_t {
    UnitSphere, ///< in closed form; it needs no discs
    Cylinder,   ///< in closed form, standing from z = 0 to twice its one disc's height
    Stack,      ///< the sum over the discs
};

TRIGON_HOST_DEVICE inline Number unitSphereTransform(Number square, double shift)
{
    constexpr double volume = 4.1887902047863905;
    if (norm(square) < 1e-6) {
        return (Number{1} + square * (square * (1.0 / 280) - Number{0.1})) *
               (volume * exponential(-shift));
    }
    const Number x = principalRoot(square);
    const Number forth = expI(x, shift);
    const Number back = expI(-x, shift);
    return (timesI(back - forth) - x * (forth + back)) * reciprocal(square * x) * (1.5 * volume);
}

/// The mean of exp(i u - shift) for u from 0 to twice `half`.
TRIGON_HOST_DEVICE inline Number rodTransform(Number half, double shift)
{
    if (norm(half) < 1e-6) {
        return expI(half, shift) * (Number{1} - half * half * (1.0 / 6));
    }
    return timesI(expI(Number{}, shift) - expI(half + half, shift)) * reciprocal(half + half);
}

TRIGON_HOST_DEVICE inline Number zoneTransform(ZoneForm form, const Disc* discs, int discCount,
                                               const BasicProbe<double>& q)
{
    const Number qx{q.re.x, q.im.x};
    const Number qy{q.re.y, q.im.y};
    const Number qz{q.re.z, q.im.z};
    const Number radial = qx * qx + qy * qy;
    if (form == ZoneForm::UnitSphere) {
        return unitSphereTransform(radial + qz * qz, q.shift);
    }
    Number sum;
    for (int i = 0; i < discCount; ++i) {
        const Number axial = form == ZoneForm::Cylinder ? rodTransform(qz * discs[i].z, q.shift)
                                                        : expI(qz * discs[i].z, q.shift);
        sum = sum + discTransform(radial * discs[i].radiusSquared) * axial * discs[i].volume;
    }
    return sum;
}

void transformZoneOnGpu(ZoneForm form, std::span<const Disc> discs,
                        std::span<const BasicProbe<double>> probes, Sums values);

} // namespace trigon::scattering::scalar
