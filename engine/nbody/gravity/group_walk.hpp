#pragma once

#include "nbody/compute/tree_steps.hpp"
#include "nbody/gravity/pair_force.hpp"

#include <cstddef>
#include <cstdint>

namespace trigon::nbody {

class Executor;

enum class Verdict : std::uint8_t { Drop, Accept, Open };

/// The short-range forces on some bodies of a tree, by Barnes's (1990) group walk: one walk lists
/// the sources for a whole group of targets, and a dense kernel sums all their pairs.
struct GroupWalk {
    TreeView tree;
    const std::uint32_t* targets;     ///< indices into the tree's bodies
    const std::uint32_t* groupStarts; ///< indices into `targets`, with its size at the end
    std::size_t groups;

    float reachSquared; ///< in ticks, as is the next
    /// The cutoff bends the force over a node however far it is, so its size is limited too.
    float largestAccepted;
    float openingAngleSquared;
    float unitsPerTick; ///< into the units of pair_force.hpp
    Softening softening;

    const std::uint32_t* slots; ///< where each body's results go; null for its own index
    float accelerationScale;
    float potentialScale;
    Vec3f* accelerations;
    float* potentials; ///< null if not wanted

    [[nodiscard, gnu::always_inline]] TRIGON_HOST_DEVICE Verdict judge(const TreeNode& node,
                                                                       const Region& group) const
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
        if (gap2 >= reachSquared) {
            return Verdict::Drop;
        }
        return size < largestAccepted && size * size < openingAngleSquared * gap2 ? Verdict::Accept
                                                                                  : Verdict::Open;
    }

    TRIGON_HOST_DEVICE void store(std::uint32_t body, const Pull& pull) const
    {
        const std::uint32_t slot = slots == nullptr ? body : slots[body];
        accelerations[slot] = accelerationScale * pull.force;
        if (potentials != nullptr) {
            potentials[slot] = potentialScale * pull.depth;
        }
    }
};

void walkOnCpu(const GroupWalk& walk, const Executor& executor);

namespace cuda {
/// A group is one warp's work.
constexpr int largestGroup = 32;
void walkGroups(const GroupWalk& walk);
} // namespace cuda

} // namespace trigon::nbody
