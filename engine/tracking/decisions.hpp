#pragma once

#include "core/vec3.hpp"

#include <cmath>
#include <cstdint>

/// The float64 recipes that define doublets and links, with the same bits on every device. They
/// follow the CMS pixel seeding, Patatrack. Lengths are in mm; beam and field lie along z.
namespace trigon::tracking {

/// Curvature times transverse momentum, in GeV/mm, for each tesla of the field.
constexpr double bendingPerTesla = 0.000299792458;

/// A job's cuts as the recipes use them.
struct Limits {
    double ptMin = 0;
    double z0 = 0;
    double theta = 0;
    double doubletCurvature = 0;
    double linkCurvature = 0;
    double innerMiss = 0;
    double outerMiss = 0;
};

struct alignas(16) Hit {
    double x;
    double y;
    double z;
    double r;
};

/// The first cut that fails, in the order in which they are tried.
enum class Verdict : std::uint8_t {
    Accepted,
    NotOutward,
    OppositeSides,
    Z0,
    DoubletCurvature,
    Alignment,
    LinkCurvature,
    Miss,
};

/// A cut as `value <= allowed`. Both are multiplied through, so that nothing is divided.
struct Margin {
    double value;
    double allowed;

    [[nodiscard]] TRIGON_HOST_DEVICE bool holds() const { return value <= allowed; }
};

/// a d - b c
TRIGON_HOST_DEVICE inline double determinant(double a, double b, double c, double d)
{
    return exact::times(a, d) - exact::times(b, c);
}

TRIGON_HOST_DEVICE inline double norm(double a, double b)
{
    return std::sqrt(exact::square(a) + exact::square(b));
}

TRIGON_HOST_DEVICE inline Hit hitAt(Vec3d position)
{
    return {position.x, position.y, position.z, norm(position.x, position.y)};
}

/// Where the line through both hits meets the beam in r-z.
TRIGON_HOST_DEVICE inline Margin z0Margin(const Hit& a, const Hit& b, const Limits& limits)
{
    return {std::abs(determinant(a.z, b.z, a.r, b.r)), limits.z0 * (b.r - a.r)};
}

/// The curvature of the circle through the beam and both hits.
TRIGON_HOST_DEVICE inline Margin bendMargin(const Hit& a, const Hit& b, const Limits& limits)
{
    return {2 * std::abs(determinant(a.x, a.y, b.x, b.y)),
            limits.doubletCurvature * a.r * b.r * norm(b.x - a.x, b.y - a.y)};
}

/// `a` is on the inner layer of a listed pair, and `b` on the outer.
TRIGON_HOST_DEVICE inline Verdict judgeDoublet(const Hit& a, const Hit& b, const Limits& limits)
{
    if (!(b.r > a.r)) {
        return Verdict::NotOutward;
    }
    if (!(exact::times(a.x, b.x) + exact::times(a.y, b.y) > 0)) {
        return Verdict::OppositeSides;
    }
    if (!z0Margin(a, b, limits).holds()) {
        return Verdict::Z0;
    }
    return bendMargin(a, b, limits).holds() ? Verdict::Accepted : Verdict::DoubletCurvature;
}

/// How far `b` lies off the line from `a` to `c` in r-z.
TRIGON_HOST_DEVICE inline Margin alignmentMargin(const Hit& a, const Hit& b, const Hit& c,
                                                 const Limits& limits)
{
    const double dr = c.r - a.r;
    const double dz = c.z - a.z;
    return {std::abs(determinant(b.z - a.z, b.r - a.r, dz, dr)) * limits.ptMin,
            limits.theta * dr * norm(dr, dz)};
}

/// The circle through three hits in x-y, which may be a straight line.
struct Circle {
    double curvature; ///< signed
    double miss;      ///< its least distance from the beam
};

TRIGON_HOST_DEVICE inline Circle circleThrough(const Hit& a, const Hit& b, const Hit& c)
{
    using exact::square;
    using exact::times;
    const double ux = a.x - b.x;
    const double uy = a.y - b.y;
    const double vx = c.x - b.x;
    const double vy = c.y - b.y;
    const double uu = square(ux) + square(uy);
    const double vv = square(vx) + square(vy);
    const double mx = determinant(uu, vv, uy, vy);
    const double my = determinant(vv, uu, vx, ux);
    const double m = norm(mx, my);
    const double k = 2 * determinant(ux, uy, vx, vy) / m;
    const double f = times(times(k, square(b.r)), 0.5) + (times(mx, b.x) + times(my, b.y)) / m;
    const double stretch = 1 + times(2 * k, f);
    return {k, 2 * std::abs(f) / (1 + std::sqrt(stretch > 0 ? stretch : 0))};
}

/// Whether the cell (a, b) links to the cell (b, c).
TRIGON_HOST_DEVICE inline Verdict judgeLink(const Hit& a, const Hit& b, const Hit& c,
                                            bool fromLayerZero, const Limits& limits)
{
    if (!alignmentMargin(a, b, c, limits).holds()) {
        return Verdict::Alignment;
    }
    const Circle circle = circleThrough(a, b, c);
    if (!(std::abs(circle.curvature) <= limits.linkCurvature)) {
        return Verdict::LinkCurvature;
    }
    return circle.miss <= (fromLayerZero ? limits.innerMiss : limits.outerMiss) ? Verdict::Accepted
                                                                                : Verdict::Miss;
}

} // namespace trigon::tracking
