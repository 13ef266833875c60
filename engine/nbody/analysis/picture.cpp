#include "nbody/analysis/picture.hpp"

#include "core/random.hpp"
#include "nbody/analysis/picture_steps.hpp"

#include <algorithm>
#include <numbers>

namespace trigon::nbody {
namespace {

constexpr std::size_t mostShown = 1U << 19U;

std::vector<std::uint32_t> drawSample(std::size_t particles, std::size_t shown)
{
    std::vector<std::uint32_t> slotOfRow(particles, notShown);
    Random random(1);
    for (std::uint32_t slot = 0; slot < shown;) {
        if (std::uint32_t& entry = slotOfRow[random.below(particles)]; entry == notShown) {
            entry = slot++;
        }
    }
    return slotOfRow;
}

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

Photographer::Photographer(const LongRange& longRange, const Box& box, const Executor& executor)
    : longRange_(&longRange), box_(box), executor_(&executor),
      binner_(longRange.masses(), box.side, spectrumBins(longRange.spareMesh().side, box.side),
              executor),
      slotOfRow_(executor.device(), drawSample(box.particles, std::min(mostShown, box.particles))),
      positions_(executor.device(), std::min(mostShown, box.particles)),
      densities_(executor.device(), positions_.size()), slab_(executor.device())
{
}

void Photographer::addParticles(Frame& frame, const Particles& particles)
{
    const MassMesh& masses = longRange_->masses();
    executor_->forEach(
        particles.size(),
        step::ShowParticle{.bodies = particles.bodies.data(),
                           .rows = particles.rows.data(),
                           .slotOfRow = slotOfRow_.data(),
                           .grains = masses.grains().data(),
                           .layout = masses.layout(),
                           .lengthPerTick = static_cast<float>(box_.tick()),
                           .densityPerGrain = static_cast<float>(1 / masses.meanGrains()),
                           .positions = positions_.data(),
                           .densities = densities_.data()});
    frame.put("position", Array(positions_.download<float>(), {positions_.size(), 3}, "Mpc/h"));
    frame.put("density", Array(densities_.download(), "mean density"));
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
    executor_->forEach(slab_.size(), step::ProjectSlab{masses.grains().data(), layout, depth,
                                                       static_cast<float>(1 / masses.meanGrains()),
                                                       slab_.data()});
    frame.put("slab", Array(slab_.download(), {side, side}, "mean density"));
    frame.attributes.set("slab_thickness", depth * cell);
}

Frame Photographer::take(const Particles& particles, const LinearTheory& theory)
{
    Frame frame;
    addParticles(frame, particles);
    addSlab(frame);
    longRange_->masses().transformInto(longRange_->spareMesh());
    frame.merge(binner_.measure(longRange_->spareMesh(), 0, theory), "power");
    frame.attributes.set("box", box_.side);
    frame.attributes.set("particles", box_.particles);
    return frame;
}

} // namespace trigon::nbody
