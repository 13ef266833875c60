#pragma once

#include "nbody/analysis/power_spectrum.hpp"
#include "nbody/gravity/long_range.hpp"

namespace trigon::nbody {

/// Reduces a run, on its device, to what a screen can show. It draws on the mass that the mesh
/// force has just assigned, and changes nothing that the run depends on.
class Photographer {
public:
    Photographer(const LongRange& longRange, const Box& box, const Executor& executor);

    /// The group `view/`:
    ///
    ///     position, density          the same particles each time, in random order, so that any
    ///                                front part is a fair sample
    ///     slab                       the density in a slab at z = 0, indexed [y, x]
    ///     power/                     P(k) on the force mesh
    Frame take(const Particles& particles, const LinearTheory& theory);

private:
    void addParticles(Frame& frame, const Particles& particles);
    void addSlab(Frame& frame);

    const LongRange* longRange_;
    Box box_;
    const Executor* executor_;
    PowerBinner binner_;
    Buffer<std::uint32_t> slotOfRow_;
    Buffer<Vec3f> positions_;
    Buffer<float> densities_;
    Buffer<float> slab_;
};

} // namespace trigon::nbody
