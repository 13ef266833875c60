#pragma once

#include "nbody/background.hpp"
#include "nbody/gravity/gravity.hpp"
#include "nbody/integrator_steps.hpp"

namespace trigon::nbody {

/// Kick-drift-kick in comoving coordinates (Quinn and others 1997). Mesh kicks bracket a long step,
/// inside which each particle takes as many equal substeps in ln a, a power of two, as its
/// acceleration needs.
class Integrator {
public:
    Integrator(const Background& background, const Box& box, double eta, Gravity& gravity,
               Team& team);

    /// `gravity` must be up to date before, and is so after. Returns the number of substeps.
    int advance(Particles& particles, double fromLogA, double toLogA, bool withPotential);

    /// Of all ranks, in (km/s)² times the mean particle mass. The potential is 0 unless `gravity`
    /// has it.
    [[nodiscard]] Energies energies(const Particles& particles);

private:
    /// In a long step: from 0 to `ticksPerStep`.
    using Tick = std::int32_t;
    static constexpr Tick ticksPerStep = Tick{1} << static_cast<unsigned>(finestRung);

    static Tick lengthOf(int rung) { return ticksPerStep >> static_cast<unsigned>(rung); }
    /// The rungs from this one up have substeps that end or start at `now`.
    static int lowestActiveRung(Tick now);
    [[nodiscard]] double logA(double tick) const;
    /// Over the half of a step that lies next to `now`; a negative length looks back.
    [[nodiscard]] double halfKick(Tick now, Tick length) const;

    /// Returns the finest rung in use on any rank.
    int kick(Particles& particles, Tick now);

    const Background* background_;
    double tick_; ///< of positions, in Mpc/h
    double eta_;
    Gravity* gravity_;
    Team* team_;
    double fromLogA_ = 0;
    double toLogA_ = 0;
    Buffer<std::uint32_t> usedRungs_;
    Buffer<Energies> energySums_;
};

} // namespace trigon::nbody
