#pragma once

#include "tracking/decisions.hpp"

#include <algorithm>

/// Cheap tests that spare the recipes most of their work, and lose nothing that those accept.
namespace trigon::tracking {

/// Into how many sectors of azimuth each layer of an event is cut. A window of half a turn must
/// not begin and end in the same one.
constexpr int sectorsFor(std::size_t hits, int levels)
{
    constexpr std::size_t hitsPerSector = 2;
    return static_cast<int>(std::max<std::size_t>(4, hits / (hitsPerSector * levels)));
}

/// Rises with the azimuth. It measures along a square rather than a circle, to need no arctangent.
TRIGON_HOST_DEVICE inline int sectorOf(double x, double y, int sectors)
{
    const double rise = y / (std::abs(x) + std::abs(y));
    const double sector = (2 - std::copysign(1.0, x) * (1 - rise)) * (0.25 * sectors);
    return sector >= 0 ? static_cast<int>(std::min(sector, sectors - 1.0)) : 0;
}

/// Positions [begin, end) among hits in order of sector.
struct Run {
    int begin;
    int end;
};

/// The second run is empty unless the window passes the seam between the last and first sector.
struct Window {
    Run runs[2];
};

/// The hits of a layer that could form a doublet with `outer`. The layer has no hit inside
/// `leastRadius`, and `starts` gives the first hit of each sector, and then the end.
TRIGON_HOST_DEVICE inline Window windowFor(const Hit& outer, double leastRadius, double curvature,
                                           const int* starts, int sectors)
{
    if (!(outer.r > leastRadius)) {
        return {};
    }
    // A circle from the beam reaches the radius r after turning by asin(k r / 2). One that is
    // small enough to come back within a quarter turn leaves only the bound of that quarter.
    const double far = 0.5 * curvature * outer.r;
    const double near = 0.5 * curvature * leastRadius;
    double sine = 1;
    double cosine = 0;
    if (far < 0.7) {
        const double farCosine = std::sqrt(1 - far * far);
        const double nearCosine = std::sqrt(1 - near * near);
        sine = far * nearCosine - near * farCosine;
        cosine = farCosine * nearCosine + far * near;
    }
    constexpr double slack = 1e-9;
    sine += slack;
    cosine -= slack;
    const double x = cosine * outer.x;
    const double y = cosine * outer.y;
    const int first = sectorOf(x + sine * outer.y, y - sine * outer.x, sectors);
    const int last = sectorOf(x - sine * outer.y, y + sine * outer.x, sectors);
    if (first <= last) {
        return {{{starts[first], starts[last + 1]}, {0, 0}}};
    }
    return {{{starts[first], starts[sectors]}, {starts[0], starts[last + 1]}}};
}

/// A cell in r-z, from its inner to its outer hit.
struct Stride {
    float dr;
    float dz;
    float length;
};

TRIGON_HOST_DEVICE inline Stride strideBetween(const Hit& inner, const Hit& outer)
{
    const auto dr = static_cast<float>(outer.r - inner.r);
    const auto dz = static_cast<float>(outer.z - inner.z);
    return {dr, dz, std::sqrt(dr * dr + dz * dz)};
}

/// For `clearlyKinked`: the limit on alignment, with room for float32's errors. Those of the
/// cross product are below 4 ε times the product that the limit multiplies.
inline float kinkLimit(const Limits& limits)
{
    return static_cast<float>(std::min(limits.theta / limits.ptMin, 2.0) * (1 + 1e-5) + 1e-6);
}

/// Covers products that underflow.
constexpr float tinyKink = 1e-30F;

/// True only if the alignment cut fails for certain. The two strides together are no shorter than
/// the line from the first hit to the last.
TRIGON_HOST_DEVICE inline bool clearlyKinked(Stride first, Stride second, float limit)
{
    return std::abs(first.dz * second.dr - second.dz * first.dr) >
           (first.dr + second.dr) * (first.length + second.length) * limit + tinyKink;
}

} // namespace trigon::tracking
