#pragma once

#include "nbody/gravity/boundary.hpp"
#include "nbody/gravity/force_split.hpp"

namespace trigon::nbody {

/// The pair forces within the cutoff, on this rank's bodies. It walks a tree of those while the
/// other ranks' sources are on their way, and then a tree of these.
class ShortRange {
public:
    ShortRange(const ForceSplit& split, const Box& box, Team& team);

    /// For every body, in the order of `tree()`. `potentials` may be null.
    void accelerateAll(const Buffer<Body>& bodies, Vec3f* accelerations, float* potentials);
    /// For the active bodies only, in the order of `bodies`. The tree holds just their
    /// surroundings and those of other ranks' active bodies, so few active bodies cost little.
    void accelerateActive(const Buffer<Body>& bodies, ActiveSet active, Vec3f* accelerations);

    [[nodiscard]] const Tree& tree() const { return tree_; }

private:
    /// Of the own tree, for `targets_`.
    GroupWalk plan(std::size_t groupSize, const std::uint32_t* places, Vec3f* accelerations,
                   float* potentials);
    void walkBothTrees(GroupWalk walk);
    void run(const GroupWalk& walk) const;

    ForceSplit split_;
    Box box_;
    OpeningRule rule_;
    Executor* executor_;
    Boundary boundary_;
    Tree tree_;
    Tree foreignTree_;
    Buffer<std::uint32_t> targets_;
    Buffer<std::uint32_t> groupStarts_;
    Buffer<std::uint32_t> cellFlags_;
};

} // namespace trigon::nbody
