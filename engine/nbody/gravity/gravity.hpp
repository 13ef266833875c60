#pragma once

#include "nbody/gravity/long_range.hpp"
#include "nbody/gravity/short_range.hpp"

namespace trigon::nbody {

/// The comoving TreePM acceleration -∇Φ of each particle, in (km/s)² per Mpc/h and in two parts.
class Gravity {
public:
    /// Refuses what would not fit the device's memory.
    Gravity(const ForceSplit& split, const Box& box, Executor& executor);

    /// Sorts the particles along the tree's curve, and computes both parts for all of them.
    void update(Particles& particles, bool withPotential);
    /// Computes the pair part for the active particles.
    void updatePairs(const Particles& particles, ActiveSet active);

    [[nodiscard]] const Buffer<Vec3f>& meshPart() const { return meshPart_; }
    [[nodiscard]] const Buffer<Vec3f>& pairPart() const { return pairPart_; }
    /// Up to a constant for each particle. Empty unless the last `update` was asked for it.
    [[nodiscard]] const Buffer<float>& potentials() const { return potentials_; }
    /// For each particle, its index before the `update` that has just run.
    [[nodiscard]] const Buffer<std::uint32_t>& previousPlaces() const
    {
        return shortRange_.tree().origins();
    }
    /// The sum of both parts for the particles at these indices.
    [[nodiscard]] std::vector<Vec3d> accelerationsAt(const Buffer<std::uint32_t>& indices) const;

    [[nodiscard]] const ForceSplit& split() const { return split_; }
    [[nodiscard]] const LongRange& longRange() const { return longRange_; }

    /// For a whole run: particles, tree and meshes.
    static double bytes(const ForceSplit& split, const Box& box);

private:
    ForceSplit split_;
    Executor* executor_;
    LongRange longRange_;
    ShortRange shortRange_;
    Buffer<Vec3f> meshPart_;
    Buffer<Vec3f> pairPart_;
    Buffer<float> potentials_;
    Buffer<std::uint32_t> spareRows_;
};

/// Refuses a run that would not fit the device's memory.
void requireRoomForGravity(const ForceSplit& split, const Box& box, const Executor& executor);

} // namespace trigon::nbody
