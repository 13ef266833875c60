#pragma once

#include "nbody/compute/body.hpp"
#include "nbody/gravity/pair_force.hpp"

#include <array>
#include <cstddef>
#include <span>

namespace trigon::nbody {

/// A batch of sources that fits the first-level cache.
struct SourceList {
    static constexpr std::size_t capacity = 1024;
    /// Entries beyond `size` may be overwritten and read, up to this many.
    static constexpr std::size_t slack = 16;

    std::array<Body, capacity + slack> bodies;
    std::size_t size = 0;
};

struct Target {
    Point position;
    Pull pull;
};

/// `addPair` for every target and source, on the widest vectors that the processor has. Each source
/// counts in its image nearest to `centre`. Neighbours in `targets` should be neighbours in space.
void addPairs(const SourceList& sources, std::span<Target> targets, Point centre,
              const PairLaw& law);

} // namespace trigon::nbody
