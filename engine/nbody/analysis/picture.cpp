#include "nbody/analysis/picture.hpp"

#include "nbody/analysis/picture_steps.hpp"

#include <algorithm>
#include <numbers>

namespace trigon::nbody {
namespace {

constexpr std::size_t mostShown = 1U << 19U;

/// Edges lie between whole wave numbers, and end where aliasing would start to show.
Axis spectrumBins(int mesh, double box)
{
    std::vector<double> edges;
    for (int n = 0; n <= std::max(1, mesh / 3); n += 1 + n / 6) {
        edges.push_back((n + 0.5) * 2 * std::numbers::pi / box);
    }
    return Axis(edges);
}

} // namespace

Photographer::Photographer(LongRange& longRange, const Box& box, Team& team)
    : longRange_(&longRange), box_(box), team_(&team),
      binner_(longRange.masses(), box.side, spectrumBins(longRange.spareMesh().side, box.side),
              team),
      positions_(team.device(), std::min(mostShown, box.particles)),
      densities_(team.device(), positions_.size()), slab_(team.slabExecutor().device())
{
}

template <typename T>
std::vector<float> Photographer::assembled(const Buffer<T>& part) const
{
    std::vector<float> numbers = part.template download<float>();
    team_->ranks().sumAtLeader<float>(numbers);
    return numbers;
}

void Photographer::addParticles(Frame& frame, const Particles& particles)
{
    MassMesh& masses = longRange_->masses();
    positions_.zero();
    densities_.zero();
    team_->executor().forEach(
        particles.size(),
        step::ShowParticle{.bodies = particles.bodies.data(),
                           .rows = particles.rows.data(),
                           .slotOf = {box_.particles},
                           .shown = positions_.size(),
                           .grains = masses.grainsOnPatch(),
                           .lengthPerTick = static_cast<float>(box_.tick()),
                           .densityPerGrain = static_cast<float>(1 / masses.meanGrains()),
                           .positions = positions_.data(),
                           .densities = densities_.data()});
    frame.put("position", Array(assembled(positions_), {positions_.size(), 3}, "Mpc/h"));
    frame.put("density", Array(assembled(densities_), "mean density"));
}

void Photographer::addSlab(Frame& frame)
{
    constexpr double thickness = 15; // Mpc/h: filaments show whole, and few overlap
    const MassMesh& masses = longRange_->masses();
    const MeshView layout = masses.layout();
    const double cell = box_.side / layout.side;
    const int depth = static_cast<int>(std::clamp(thickness / cell, 4.0, 1.0 * layout.side));
    const auto side = static_cast<std::size_t>(layout.side);
    slab_.resize(side * side);
    slab_.zero();
    team_->slabExecutor().forEach(side * layout.planes,
                                  step::ProjectSlab{masses.grainsOnSlab(), layout, depth,
                                                    static_cast<float>(1 / masses.meanGrains()),
                                                    slab_.data()});
    frame.put("slab", Array(assembled(slab_), {side, side}, "mean density"));
    frame.attributes.set("slab_thickness", depth * cell);
}

void Photographer::addDomains(Frame& frame, const Particles& particles) const
{
    const parallel::Group& ranks = team_->ranks();
    std::vector<double> lows;
    std::vector<double> highs;
    for (int rank = 0; rank < ranks.size(); ++rank) {
        const parallel::Domain domain = team_->domains().domainOf(rank);
        for (int axis = 0; axis < 3; ++axis) {
            lows.push_back(box_.tick() * domain.low[axis]);
            highs.push_back(box_.tick() * (1.0 + domain.low[axis] + domain.span[axis]));
        }
    }
    const Array::Shape shape{lows.size() / 3, 3};
    frame.put("domains/low", Array(lows, shape, "Mpc/h"));
    frame.put("domains/high", Array(highs, shape, "Mpc/h"));
    frame.put("domains/particles", Array(ranks.gather(std::vector{particles.size()})));
    frame.put("domains/seconds", Array(ranks.gather(std::vector{team_->lastSeconds()}), "s"));
}

Frame Photographer::take(const Particles& particles, const LinearTheory& theory)
{
    Frame frame;
    addParticles(frame, particles);
    addSlab(frame);
    if (!team_->alone()) {
        addDomains(frame, particles);
    }
    longRange_->masses().transformInto(longRange_->spareMesh());
    frame.merge(binner_.measure(longRange_->spareMesh(), 0, theory), "power");
    frame.attributes.set("box", box_.side);
    frame.attributes.set("particles", box_.particles);
    return frame;
}

} // namespace trigon::nbody
