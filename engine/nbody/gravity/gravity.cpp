#include "nbody/gravity/gravity.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::nbody {
namespace {

/// Lets the check come before the members' allocations.
ForceSplit fitting(const ForceSplit& split, const Box& box, const Team& team)
{
    requireRoomForGravity(split, box, team);
    return split;
}

} // namespace

void requireRoomForGravity(const ForceSplit& split, const Box& box, const Team& team)
{
    team.requireRoom(Gravity::bytes(split, box),
                     fmt::format("{} particles and a mesh of {}³", box.particles, split.mesh),
                     "Use fewer particles, or a smaller gravity.mesh.");
    team.requireCapacity(box.particles, fmt::format("{} particles", box.particles));
}

Gravity::Gravity(const ForceSplit& split, const Box& box, Team& team)
    : split_(fitting(split, box, team)), team_(&team), longRange_(split, box, team),
      shortRange_(split, box, team), meshPart_(team.device()), pairPart_(team.device()),
      potentials_(team.device()), spareRungs_(team.device())
{
}

double Gravity::bytes(const ForceSplit& split, const Box& box)
{
    constexpr double bytesPerParticle = 190;
    return bytesPerParticle * static_cast<double>(box.particles) + LongRange::bytes(split);
}

void Gravity::update(Particles& particles, bool withPotential)
{
    team_->distribute(particles);
    pairPart_.resize(particles.size());
    potentials_.resize(withPotential ? particles.size() : 0);
    team_->timed([&] {
        shortRange_.accelerateAll(particles.bodies, pairPart_.data(),
                                  withPotential ? potentials_.data() : nullptr);
        sortAlongTree(particles);
        meshPart_.resize(particles.size());
        longRange_.accelerate(particles.bodies, meshPart_.data(),
                              withPotential ? &potentials_ : nullptr);
    });
}

void Gravity::sortAlongTree(Particles& particles)
{
    const Tree& tree = shortRange_.tree();
    Executor& executor = team_->executor();
    particles.bodies.assign(tree.bodies());
    executor.reorder(particles.rows, tree.origins());
    if (particles.momenta.size() > 0) {
        executor.gather(particles.momenta, tree.origins(), meshPart_); // about to be replaced
        std::swap(particles.momenta, meshPart_);
    }
    if (particles.rungs.size() > 0) {
        executor.gather(particles.rungs, tree.origins(), spareRungs_);
        std::swap(particles.rungs, spareRungs_);
    }
}

void Gravity::updatePairs(const Particles& particles, ActiveSet active)
{
    team_->timed([&] { shortRange_.accelerateActive(particles.bodies, active, pairPart_.data()); });
}

std::vector<Vec3d> Gravity::accelerationsAt(const Buffer<std::uint32_t>& indices) const
{
    std::vector<Vec3d> sums(indices.size());
    std::ranges::transform(
        team_->executor().fetch(meshPart_, indices), team_->executor().fetch(pairPart_, indices),
        sums.begin(), [](Vec3f a, Vec3f b) { return converted<double>(a) + converted<double>(b); });
    return sums;
}

} // namespace trigon::nbody
