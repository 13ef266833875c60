#include "nbody/gravity/group_walk.hpp"

#include "nbody/compute/executor.hpp"
#include "nbody/gravity/pair_kernel.hpp"

#include <array>
#include <vector>

namespace trigon::nbody {
namespace {

/// One thread's walks.
class Walker {
public:
    explicit Walker(const GroupWalk& walk) : walk_(walk) {}

    void serve(std::size_t group)
    {
        const std::span members(walk_.targets + walk_.groupStarts[group],
                                walk_.targets + walk_.groupStarts[group + 1]);
        const Region region = regionOf(members);
        targets_.clear();
        for (const std::uint32_t member : members) {
            const Point position = walk_.bodies[member].position;
            targets_.push_back({walk_.unitsPerTick * separation<float>(region.centre, position)});
        }
        traverse(region);
        sumList();
        for (std::size_t i = 0; i < members.size(); ++i) {
            walk_.store(members[i], targets_[i].pull);
        }
    }

private:
    [[nodiscard]] Region regionOf(std::span<const std::uint32_t> members) const
    {
        Point low = walk_.bodies[members.front()].position;
        Point high = low;
        for (const std::uint32_t member : members) {
            low = lowerCorner(low, walk_.bodies[member].position);
            high = upperCorner(high, walk_.bodies[member].position);
        }
        return {low, high};
    }

    void traverse(const Region region)
    {
        std::array<std::int32_t, deepestTree + 1> stack{*walk_.tree.root};
        for (std::size_t pending = 1; pending > 0;) {
            const TreeNode& node = walk_.tree.nodes[stack[--pending]];
            const Verdict verdict = walk_.judge(node, region);
            if (verdict == Verdict::Accept) {
                list({&node.monopole, 1}, region);
            } else if (verdict == Verdict::Open && node.isLeaf()) {
                list(std::span(walk_.tree.bodies + node.firstBody(), node.bodyCount()), region);
            } else if (verdict == Verdict::Open) {
                stack[pending++] = node.right;
                stack[pending++] = node.left;
            }
        }
    }

    [[gnu::always_inline]] void list(std::span<const Body> bodies, const Region& region)
    {
        if (sources_.size + bodies.size() > SourceList::capacity) {
            sumList();
        }
        const float scale = walk_.unitsPerTick;
        std::size_t size = sources_.size;
        for (const Body& body : bodies) {
            const Vec3f offset = separation<float>(region.centre, body.position);
            sources_.set(size++, scale * offset, body.mass);
        }
        sources_.size = size;
    }

    void sumList() { addPairs(sources_, targets_, walk_.softening, walk_.potentials != nullptr); }

    SourceList sources_;
    GroupWalk walk_;
    std::vector<Target> targets_;
};

} // namespace

void walkOnCpu(const GroupWalk& walk, const Executor& executor)
{
    constexpr std::size_t groupsPerTask = 16;
    executor.forRanges(walk.groups, groupsPerTask, [&](std::size_t first, std::size_t last) {
        Walker walker(walk);
        for (std::size_t group = first; group < last; ++group) {
            walker.serve(group);
        }
    });
}

} // namespace trigon::nbody
