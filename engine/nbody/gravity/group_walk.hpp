#pragma once

#include "nbody/compute/tree_nodes.hpp"
#include "nbody/gravity/pair_force.hpp"

#include <cstddef>
#include <cstdint>

namespace trigon::nbody {

class Executor;

enum class Verdict : std::uint8_t { Drop, Accept, Open };

/// What becomes of a tree node, by its longest side and its gap to the targets, both in ticks.
struct OpeningRule {
    float reachSquared;
    /// The cutoff bends the force over a node however far it is, so its size is limited too.
    float largestAccepted;
    float angleSquared;

    [[nodiscard]] TRIGON_HOST_DEVICE Verdict judge(float size, float gapSquared) const
    {
        if (gapSquared >= reachSquared) {
            return Verdict::Drop;
        }
        return size < largestAccepted && size * size < angleSquared * gapSquared ? Verdict::Accept
                                                                                 : Verdict::Open;
    }

    [[nodiscard]] TRIGON_HOST_DEVICE Verdict judge(const TreeNode& node, const Region& group) const
    {
        float gap2 = 0;
        float size = 0;
        const auto measure = [&](std::uint32_t low, std::uint32_t high, std::uint32_t centre,
                                 float groupHalf) {
            const std::uint32_t half = (high - low) / 2;
            const auto offset = static_cast<float>(static_cast<std::int32_t>(low + half - centre));
            const auto nodeHalf = static_cast<float>(static_cast<std::int32_t>(half));
            const float gap = larger(::fabsf(offset) - groupHalf - nodeHalf, 0);
            gap2 += gap * gap;
            size = larger(size, 2 * nodeHalf);
        };
        measure(node.low.x, node.high.x, group.centre.x, group.half.x);
        measure(node.low.y, node.high.y, group.centre.y, group.half.y);
        measure(node.low.z, node.high.z, group.centre.z, group.half.z);
        return judge(size, gap2);
    }
};

/// The short-range forces of a tree on some bodies, by Barnes's (1990) group walk: one walk lists
/// the sources for a whole group of targets. Each *cluster*, a few consecutive targets, takes those
/// within reach of its own box, and a dense kernel sums their pairs (Páll and Hess 2013).
struct GroupWalk {
    TreeNodes tree;
    const Body* bodies;               ///< the tree's own, or any others
    const std::uint32_t* targets;     ///< indices into `bodies`
    const std::uint32_t* groupStarts; ///< indices into `targets`, and the last group's end
    std::size_t groups;

    OpeningRule rule;
    PairLaw law;

    const std::uint32_t* places; ///< where each body's results go; null for its own index
    float accelerationScale;
    float potentialScale;
    Vec3f* accelerations;
    float* potentials; ///< if the law has them
    bool adds = false; ///< to the results of an earlier walk

    TRIGON_HOST_DEVICE void store(std::uint32_t body, const Pull& pull) const
    {
        const std::uint32_t place = places == nullptr ? body : places[body];
        const Vec3f acceleration = accelerationScale * pull.force;
        accelerations[place] = adds ? accelerations[place] + acceleration : acceleration;
        if (law.withPotential) {
            const float potential = potentialScale * pull.depth;
            potentials[place] = adds ? potentials[place] + potential : potential;
        }
    }
};

void walkOnCpu(const GroupWalk& walk, const Executor& executor);

namespace cuda {
/// A group is one warp's work.
constexpr int largestGroup = 128;
void walkGroups(const GroupWalk& walk);
} // namespace cuda

} // namespace trigon::nbody
