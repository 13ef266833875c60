#pragma once

#include "nbody/compute/tree.hpp"
#include "nbody/gravity/force_split.hpp"
#include "nbody/gravity/short_range_steps.hpp"

namespace trigon::nbody {

/// The pair forces within the cutoff. Sources need not be targets: in a substep they are the
/// active particles' neighbours, as they would be those imported from other ranks.
class ShortRange {
public:
    ShortRange(const ForceSplit& split, const Box& box, Executor& executor);

    /// For every body, in the order of `tree()`. `potentials` may be null.
    void accelerateAll(const Buffer<Body>& bodies, Vec3f* accelerations, float* potentials);
    /// For the active bodies only, in the order of `bodies`. The tree holds just their
    /// surroundings, so few active bodies cost little.
    void accelerateActive(const Buffer<Body>& bodies, ActiveSet active, Vec3f* accelerations);

    [[nodiscard]] const Tree& tree() const { return tree_; }

private:
    void walk(const std::uint32_t* slots, Vec3f* accelerations, float* potentials);

    ForceSplit split_;
    Box box_;
    Executor* executor_;
    Tree tree_;
    Buffer<std::uint32_t> targets_;
    Buffer<std::uint32_t> groupStarts_;
    Buffer<std::uint32_t> cellFlags_;
};

} // namespace trigon::nbody
