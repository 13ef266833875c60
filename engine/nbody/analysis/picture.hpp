#pragma once

#include "nbody/analysis/power_spectrum.hpp"
#include "nbody/gravity/long_range.hpp"

namespace trigon::nbody {

/// Reduces a run, on its device, to what a screen can show. It draws on the mass that the mesh
/// force has just assigned, and changes nothing that the run depends on.
class Photographer {
public:
    Photographer(LongRange& longRange, const Box& box, Team& team);

    /// The group `view/`, which is whole on the leader:
    ///
    ///     position, density          the same particles each time, in random order, so that any
    ///                                front part is a fair sample
    ///     slab                       the density in a slab at z = 0, indexed [y, x]
    ///     power/                     P(k) on the force mesh
    ///     domains/                   with several ranks: each one's box from `low` to `high`, its
    ///                                `particles`, and its force time in the last long step
    Frame take(const Particles& particles, const LinearTheory& theory);

private:
    void addParticles(Frame& frame, const Particles& particles);
    void addSlab(Frame& frame);
    void addDomains(Frame& frame, const Particles& particles) const;
    /// Each rank fills its own entries of `part`, and leaves the others 0.
    template <typename T>
    [[nodiscard]] std::vector<float> assembled(const Buffer<T>& part) const;

    LongRange* longRange_;
    Box box_;
    Team* team_;
    PowerBinner binner_;
    Buffer<Vec3f> positions_;
    Buffer<float> densities_;
    Buffer<float> slab_;
};

} // namespace trigon::nbody
