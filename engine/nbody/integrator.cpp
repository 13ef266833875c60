#include "nbody/integrator.hpp"

#include <algorithm>
#include <bit>

namespace trigon::nbody {

Integrator::Integrator(const Background& background, const Box& box, double eta, Gravity& gravity,
                       Team& team)
    : background_(&background), tick_(box.tick()), eta_(eta), gravity_(&gravity), team_(&team),
      usedRungs_(team.device(), finestRung + 1), energySums_(team.device())
{
}

int Integrator::lowestActiveRung(Tick now)
{
    return finestRung - std::countr_zero(static_cast<std::uint32_t>(now | ticksPerStep));
}

double Integrator::logA(double tick) const
{
    return std::lerp(fromLogA_, toLogA_, tick / ticksPerStep);
}

double Integrator::halfKick(Tick now, Tick length) const
{
    return std::abs(background_->kickFactor(logA(now), logA(now + length / 2.0)));
}

int Integrator::kick(Particles& particles, Tick now)
{
    // dt ≤ sqrt(2 η ε a³ / |∇Φ|), with dt = d ln a / H at its longest within this step.
    const double hubble = hubbleConstant * std::min(background_->expansionRate(std::exp(fromLogA_)),
                                                    background_->expansionRate(std::exp(toLogA_)));
    const double duration = (toLogA_ - fromLogA_) / hubble;
    const double limit =
        2 * eta_ * gravity_->split().softening * std::exp(3 * logA(now)) / (duration * duration);

    const bool closes = now > 0;
    const bool opens = now < ticksPerStep;
    const double meshFactor =
        closes && opens ? 0 : halfKick(now, opens ? ticksPerStep : -ticksPerStep);
    step::Kick kick{particles.momenta.data(),
                    gravity_->meshPart().data(),
                    gravity_->pairPart().data(),
                    particles.rungs.data(),
                    lowestActiveRung(now),
                    static_cast<float>(meshFactor),
                    opens,
                    static_cast<float>(limit),
                    usedRungs_.data()};
    for (int rung = kick.lowestRung; rung <= finestRung; ++rung) {
        kick.closing[rung] = closes ? static_cast<float>(halfKick(now, -lengthOf(rung))) : 0;
        kick.opening[rung] = opens ? static_cast<float>(halfKick(now, lengthOf(rung))) : 0;
    }
    usedRungs_.zero();
    team_->executor().forEach(particles.size(), kick);

    const std::vector<std::uint32_t> used = usedRungs_.download();
    const auto unused = std::ranges::find(used.rbegin(), used.rend(), 1U) - used.rbegin();
    return static_cast<int>(team_->largest(finestRung - unused));
}

int Integrator::advance(Particles& particles, double fromLogA, double toLogA, bool withPotential)
{
    fromLogA_ = fromLogA;
    toLogA_ = toLogA;
    particles.rungs.resize(particles.size());
    particles.rungs.zero();
    int substeps = 0;
    for (Tick now = 0; now < ticksPerStep; ++substeps) {
        const Tick next = now + lengthOf(kick(particles, now));
        const double drift = background_->driftFactor(logA(now), logA(next)) / tick_;
        team_->executor().forEach(particles.size(),
                                  step::Drift{particles.bodies.data(), particles.momenta.data(),
                                              static_cast<float>(drift)});
        now = next;
        if (now < ticksPerStep) {
            gravity_->updatePairs(particles, {particles.rungs.data(), lowestActiveRung(now)});
        }
    }
    gravity_->update(particles, withPotential);
    kick(particles, ticksPerStep);
    return substeps;
}

Energies Integrator::energies(const Particles& particles)
{
    const Buffer<float>& potentials = gravity_->potentials();
    energySums_.resize((particles.size() + step::SumEnergies::block - 1) /
                       step::SumEnergies::block);
    team_->executor().forEach(energySums_.size(),
                              step::SumEnergies{particles.bodies.data(), particles.momenta.data(),
                                                potentials.size() > 0 ? potentials.data() : nullptr,
                                                particles.size(), energySums_.data()},
                              256);
    std::array<double, 2> total{};
    for (const Energies& part : energySums_.download()) {
        total[0] += part.kinetic;
        total[1] += part.potential;
    }
    team_->ranks().sum<double>(total);
    return {total[0], total[1]};
}

} // namespace trigon::nbody
