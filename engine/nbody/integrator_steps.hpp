#pragma once

#include "nbody/gravity/short_range_steps.hpp"

namespace trigon::nbody {

/// A particle on rung r takes 2^r substeps in a long step.
constexpr int finestRung = 24;

struct Energies {
    double kinetic = 0;   ///< Σ m p² / 2
    double potential = 0; ///< Σ m Φ / 2
};

namespace step {

/// Ends the active particles' substeps and, unless the long step ends, starts their next.
struct Kick {
    Vec3f* momenta;
    const Vec3f* meshPart;
    const Vec3f* pairPart;
    std::uint8_t* rungs;
    int lowestRung;
    float meshFactor;    ///< 0 inside a long step
    bool opens;          ///< whether further substeps follow
    float calmestLimit;  ///< the largest acceleration that rung 0 allows; each rung allows 4 times
                         ///< more
    std::uint32_t* used; ///< a flag for each rung
    float closing[finestRung + 1] = {}; ///< kick factors for each rung
    float opening[finestRung + 1] = {};

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        if (rungs[i] < lowestRung) {
            return;
        }
        float pairFactor = closing[rungs[i]];
        if (opens) {
            const int rung = chooseRung(meshPart[i] + pairPart[i]);
            rungs[i] = static_cast<std::uint8_t>(rung);
            raiseFlag(used[rung]);
            pairFactor += opening[rung];
        }
        momenta[i] = momenta[i] + (pairFactor * pairPart[i] + meshFactor * meshPart[i]);
    }

    /// A particle may move to a longer step only where that step begins.
    [[nodiscard]] TRIGON_HOST_DEVICE int chooseRung(Vec3f acceleration) const
    {
        float excess = std::sqrt(dot(acceleration, acceleration)) / calmestLimit;
        int rung = 0;
        for (; excess > 1 && rung < finestRung; ++rung) {
            excess /= 4;
        }
        return rung > lowestRung ? rung : lowestRung;
    }
};

struct Drift {
    Body* bodies;
    const Vec3f* momenta;
    float ticksPerMomentum;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        const Body body = bodies[i];
        bodies[i] = {moved(body.position, ticksPerMomentum * momenta[i]), body.mass};
    }
};

/// Sums fixed blocks of particles, so that the order of the terms never changes.
struct SumEnergies {
    static constexpr std::size_t block = 256;

    const Body* bodies;
    const Vec3f* momenta;
    const float* potentials; ///< may be null
    std::size_t count;
    Energies* sums;

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        Energies sum;
        for (std::size_t i = index * block; i < (index + 1) * block && i < count; ++i) {
            const float half = bodies[i].mass / 2;
            sum.kinetic += half * dot(momenta[i], momenta[i]);
            sum.potential += potentials == nullptr ? 0 : half * potentials[i];
        }
        sums[index] = sum;
    }
};

} // namespace step
} // namespace trigon::nbody
