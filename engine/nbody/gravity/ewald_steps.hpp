#pragma once

#include "nbody/compute/body.hpp"
#include "nbody/gravity/pair_force.hpp"

#include <cstddef>

namespace trigon::nbody {

/// Where Ewald's sum is split, in a box of side 1. Its real part is below 1e-5 of Newton's force
/// beyond `ewaldReach`, and its modes below 1e-5 of the first beyond `ewaldModes`.
constexpr double ewaldAlpha = 12;
constexpr double ewaldReach = 0.3;
constexpr int ewaldModes = 13;

namespace step {

/// The real part of the sum, for one probe and one block of sources.
struct EwaldPairs {
    static constexpr std::size_t block = 16384;

    const Body* bodies;
    std::size_t count;
    const Body* probes;
    std::size_t probeCount;
    double splineRadius;
    Vec3d* sums;

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        const Point probe = probes[index % probeCount].position;
        const std::size_t first = index / probeCount * block;
        const double reach = splineRadius > ewaldReach ? splineRadius : ewaldReach;
        Vec3d sum;
        for (std::size_t i = first; i < first + block && i < count; ++i) {
            const Vec3d offset = (1 / ticksPerBox) * separation<double>(probe, bodies[i].position);
            if (const double r2 = dot(offset, offset); r2 > 0 && r2 < reach * reach) {
                const double r = std::sqrt(r2);
                sum = sum + (bodies[i].mass * share(r) / (r2 * r)) * offset;
            }
        }
        sums[index] = sum;
    }

    [[nodiscard]] TRIGON_HOST_DEVICE double share(double r) const
    {
        constexpr double twoOverRootPi = 1.1283791670955126;
        const double x = ewaldAlpha * r;
        const double softened = r < splineRadius ? softenedForceShare(r / splineRadius) : 1;
        return softened - std::erf(x) + twoOverRootPi * x * std::exp(-x * x);
    }
};

} // namespace step
} // namespace trigon::nbody
