#include "nbody/analysis/friends.hpp"

#include "nbody/analysis/friends_steps.hpp"
#include "nbody/compute/tree.hpp"

#include <algorithm>
#include <queue>

namespace trigon::nbody {
namespace {

/// A breadth-first search along the links of one group. It skips nodes whose bodies are all
/// reached.
class LinkFollower {
public:
    LinkFollower(const Tree& tree, double linkingLength)
        : tree_(tree.view()), origins_(tree.origins().data()),
          lengthSquared_(linkingLength * linkingLength), offsets_(tree.bodies().size()),
          isReached_(offsets_.size()), isSpent_(tree.nodeCount())
    {
    }

    /// From the first of the bodies that the tree was built from, and in their order.
    std::vector<Vec3d> offsets() &&
    {
        reach(std::find(origins_, origins_ + offsets_.size(), 0U) - origins_, {});
        for (; !waiting_.empty(); waiting_.pop()) {
            search(*tree_.root, waiting_.front());
        }
        return std::move(offsets_);
    }

private:
    void reach(std::uint32_t body, Vec3d offset)
    {
        offsets_[origins_[body]] = offset;
        isReached_[body] = true;
        waiting_.push(body);
    }

    void search(std::int32_t index, std::uint32_t from)
    {
        const TreeNode& node = tree_.nodes[index];
        const Point place = tree_.bodies[from].position;
        if (isSpent_[index] || !mayHoldFriend({node.low, node.high}, place, lengthSquared_)) {
            return;
        }
        if (!node.isLeaf()) {
            search(node.left, from);
            search(node.right, from);
            isSpent_[index] = isSpent_[node.left] && isSpent_[node.right];
            return;
        }
        bool spent = true;
        for (int body = node.firstBody(); body < node.firstBody() + node.bodyCount(); ++body) {
            const Vec3d link = separation<double>(place, tree_.bodies[body].position);
            if (!isReached_[body] && exact::dot(link, link) <= lengthSquared_) {
                reach(body, offsets_[origins_[from]] + link);
            }
            spent = spent && isReached_[body];
        }
        isSpent_[index] = spent;
    }

    TreeNodes tree_;
    const std::uint32_t* origins_;
    double lengthSquared_;
    std::vector<Vec3d> offsets_;
    std::queue<std::uint32_t> waiting_;
    std::vector<bool> isReached_; ///< for each body
    std::vector<bool> isSpent_;   ///< for each node
};

std::vector<Vec3d> followLinks(std::span<const Body> members, double linkingLength)
{
    const Sink deaf;
    Executor executor(Device::Cpu, deaf);
    Tree tree(members.size(), executor);
    tree.build({Device::Cpu, members});
    return LinkFollower(tree, linkingLength).offsets();
}

} // namespace

std::vector<std::uint32_t> labelFriends(const Buffer<Body>& bodies, const Box& box,
                                        double linkingLength, Executor& executor)
{
    const std::size_t count = bodies.size();
    if (count == 0) {
        return {};
    }
    Tree tree(box.particles, executor);
    tree.build(bodies);
    Buffer<std::uint32_t> parents(executor.device(), count);
    executor.forEach(count, step::Enumerate{parents.data()});
    const FriendSets sets{tree.bodies().data(), linkingLength * linkingLength, parents.data()};
    executor.forEach(count - 1, step::LinkAlongCurve{sets});
    executor.forEach(count, step::LinkFriends{sets, tree.view(), tree.leafStarts().data()}, 1024);
    Buffer<std::uint32_t> labels(executor.device(), count);
    executor.forEach(count, step::LabelByOrigin{sets, tree.origins().data(), labels.data()});
    return labels.download();
}

std::vector<Vec3d> unwrapGroup(std::span<const Body> members, double linkingLength)
{
    // Nearest images will do if no link can cross the far side of the box, as seen from the first.
    const double safe = (ticksPerBox - linkingLength) / 2;
    std::vector<Vec3d> offsets;
    offsets.reserve(members.size());
    for (const Body& member : members) {
        const Vec3d offset = separation<double>(members.front().position, member.position);
        if (std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)}) >= safe) {
            return followLinks(members, linkingLength);
        }
        offsets.push_back(offset);
    }
    return offsets;
}

} // namespace trigon::nbody
