#pragma once

#include "nbody/gravity/long_range.hpp"
#include "nbody/gravity/short_range.hpp"

namespace trigon::nbody {

/// The comoving TreePM acceleration -∇Φ of each particle, in (km/s)² per Mpc/h and in two parts.
class Gravity {
public:
    /// Refuses what would not fit the device's memory.
    Gravity(const ForceSplit& split, const Box& box, Team& team);

    /// Deals the particles to the ranks anew, sorts them along the tree's curve, and computes both
    /// parts for all of them.
    void update(Particles& particles, bool withPotential);
    /// Computes the pair part for the active particles.
    void updatePairs(const Particles& particles, ActiveSet active);

    [[nodiscard]] const Buffer<Vec3f>& meshPart() const { return meshPart_; }
    [[nodiscard]] const Buffer<Vec3f>& pairPart() const { return pairPart_; }
    /// Up to a constant for each particle. Empty unless the last `update` was asked for it.
    [[nodiscard]] const Buffer<float>& potentials() const { return potentials_; }
    /// The sum of both parts for the particles at these indices.
    [[nodiscard]] std::vector<Vec3d> accelerationsAt(const Buffer<std::uint32_t>& indices) const;

    [[nodiscard]] const ForceSplit& split() const { return split_; }
    [[nodiscard]] LongRange& longRange() { return longRange_; }

    /// For a whole run: particles, tree and meshes.
    static double bytes(const ForceSplit& split, const Box& box);

private:
    void sortAlongTree(Particles& particles);

    ForceSplit split_;
    Team* team_;
    LongRange longRange_;
    ShortRange shortRange_;
    Buffer<Vec3f> meshPart_;
    Buffer<Vec3f> pairPart_;
    Buffer<float> potentials_;
    Buffer<std::uint8_t> spareRungs_;
};

/// Refuses a run that would not fit the device's memory.
void requireRoomForGravity(const ForceSplit& split, const Box& box, const Team& team);

} // namespace trigon::nbody
