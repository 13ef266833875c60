#pragma once

#include "nbody/gravity/pair_force.hpp"

#include <array>
#include <cstddef>
#include <span>

namespace trigon::nbody {

/// A batch of sources that fits the first-level cache.
struct SourceList {
    static constexpr std::size_t capacity = 1024;
    static constexpr std::size_t widestVector = 16;
    using Column = std::array<float, capacity + widestVector>;

    alignas(64) Column x;
    alignas(64) Column y;
    alignas(64) Column z;
    alignas(64) Column mass;
    std::size_t size = 0;

    void set(std::size_t index, Vec3f position, float sourceMass)
    {
        x[index] = position.x;
        y[index] = position.y;
        z[index] = position.z;
        mass[index] = sourceMass;
    }
};

struct Target {
    Vec3f position;
    Pull pull;
};

/// `addPair` for every target and source, on the widest vectors that the processor has. It empties
/// the list.
void addPairs(SourceList& sources, std::span<Target> targets, Softening softening,
              bool withPotential);

} // namespace trigon::nbody
