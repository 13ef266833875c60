#include "nbody/gravity/gravity.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::nbody {
namespace {

/// Lets the check come before the members' allocations.
ForceSplit fitting(const ForceSplit& split, const Box& box, const Executor& executor)
{
    requireRoomForGravity(split, box, executor);
    return split;
}

} // namespace

void requireRoomForGravity(const ForceSplit& split, const Box& box, const Executor& executor)
{
    executor.requireRoom(Gravity::bytes(split, box),
                         fmt::format("{} particles and a mesh of {}³", box.particles, split.mesh),
                         "Use fewer particles, or a smaller gravity.mesh.");
}

Gravity::Gravity(const ForceSplit& split, const Box& box, Executor& executor)
    : split_(fitting(split, box, executor)), executor_(&executor), longRange_(split, box, executor),
      shortRange_(split, box, executor), meshPart_(executor.device()), pairPart_(executor.device()),
      potentials_(executor.device()), spareRows_(executor.device())
{
}

double Gravity::bytes(const ForceSplit& split, const Box& box)
{
    constexpr double bytesPerParticle = 190;
    return bytesPerParticle * static_cast<double>(box.particles) + LongRange::bytes(split);
}

void Gravity::update(Particles& particles, bool withPotential)
{
    pairPart_.resize(particles.size());
    potentials_.resize(withPotential ? particles.size() : 0);
    float* const potentials = withPotential ? potentials_.data() : nullptr;
    shortRange_.accelerateAll(particles.bodies, pairPart_.data(), potentials);

    const Tree& tree = shortRange_.tree();
    particles.bodies.assign(tree.bodies());
    executor_->gather(particles.rows, tree.origins(), spareRows_);
    std::swap(particles.rows, spareRows_);
    if (particles.momenta.size() > 0) {
        executor_->gather(particles.momenta, tree.origins(), meshPart_); // about to be replaced
        std::swap(particles.momenta, meshPart_);
    }
    meshPart_.resize(particles.size());
    longRange_.accelerate(particles.bodies, meshPart_.data(), potentials);
}

void Gravity::updatePairs(const Particles& particles, ActiveSet active)
{
    shortRange_.accelerateActive(particles.bodies, active, pairPart_.data());
}

std::vector<Vec3d> Gravity::accelerationsAt(const Buffer<std::uint32_t>& indices) const
{
    std::vector<Vec3d> sums(indices.size());
    std::ranges::transform(
        executor_->fetch(meshPart_, indices), executor_->fetch(pairPart_, indices), sums.begin(),
        [](Vec3f a, Vec3f b) { return converted<double>(a) + converted<double>(b); });
    return sums;
}

} // namespace trigon::nbody
