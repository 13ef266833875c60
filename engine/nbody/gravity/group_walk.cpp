#include "nbody/gravity/group_walk.hpp"

#include "nbody/compute/executor.hpp"
#include "nbody/gravity/node_kernel.hpp"
#include "nbody/gravity/pair_kernel.hpp"

#include <cstring>
#include <vector>

namespace trigon::nbody {
namespace {

Region regionOf(std::span<const Target> targets)
{
    Point low = targets.front().position;
    Point high = low;
    for (const Target& target : targets) {
        low = lowerCorner(low, target.position);
        high = upperCorner(high, target.position);
    }
    return {low, high};
}

/// One thread's walks.
class Walker {
public:
    void serve(const GroupWalk& walk, std::size_t group)
    {
        const std::span members(walk.targets + walk.groupStarts[group],
                                walk.targets + walk.groupStarts[group + 1]);
        targets_.clear();
        for (const std::uint32_t member : members) {
            targets_.push_back({walk.bodies[member].position});
        }
        const Region region = regionOf(targets_);
        traverse(walk.tree, walk.rule, region, found_);
        sumSources(walk.tree, region.centre, walk.law);
        for (std::size_t i = 0; i < members.size(); ++i) {
            walk.store(members[i], targets_[i].pull);
        }
    }

private:
    void sumSources(const TreeNodes tree, Point centre, const PairLaw& law)
    {
        std::size_t size = 0;
        const auto sumBeyond = [&](std::size_t limit) {
            if (size > limit) {
                sources_.size = size;
                addPairs(sources_, targets_, centre, law);
                size = 0;
            }
        };
        for (const std::int32_t index : found_.openedLeaves.indices()) {
            // A copy of fixed length is the quickest, and both sides have room for it.
            const TreeNode& leaf = tree.nodes[index];
            std::memcpy(&sources_.bodies[size], tree.bodies + leaf.firstBody(),
                        leafCapacity * sizeof(Body));
            size += leaf.bodyCount();
            sumBeyond(SourceList::capacity - leafCapacity);
        }
        for (const std::int32_t index : found_.accepted.indices()) {
            sources_.bodies[size++] = tree.nodes[index].monopole;
            sumBeyond(SourceList::capacity - 1);
        }
        sumBeyond(0);
    }

    SourceList sources_;
    Traversal found_;
    std::vector<Target> targets_;
};

} // namespace

void walkOnCpu(const GroupWalk& walk, const Executor& executor)
{
    executor.forRanges(walk.groups, 1, [&](std::size_t group, std::size_t /*end*/) {
        thread_local Walker walker; // it keeps its lists' memory
        walker.serve(walk, group);
    });
}

} // namespace trigon::nbody
