#include "nbody/analysis/friends.hpp"

#include "nbody/analysis/friends_steps.hpp"
#include "nbody/compute/tree.hpp"

#include <algorithm>
#include <unordered_map>

namespace trigon::nbody {
namespace {

/// A breadth-first search, in which each member leaves its cell as soon as it is reached.
std::vector<Vec3d> followLinks(std::span<const Point> members, double linkingLength)
{
    const int side = static_cast<int>(std::clamp(ticksPerBox / (linkingLength + 1), 1.0, 0x1p20));
    const auto keyOf = [side](Vec3<int> cell) {
        return (std::int64_t{wrapped(cell.x, side)} * side + wrapped(cell.y, side)) * side +
               wrapped(cell.z, side);
    };
    std::unordered_map<std::int64_t, std::vector<std::size_t>> waiting;
    for (std::size_t i = 1; i < members.size(); ++i) {
        waiting[keyOf(cellOf(members[i], side))].push_back(i);
    }
    std::vector<Vec3d> offsets(members.size());
    std::vector<std::size_t> reached{0};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const std::size_t from = reached[next];
        const auto reaches = [&](std::size_t to) {
            const Vec3d link = separation<double>(members[from], members[to]);
            if (exact::dot(link, link) > linkingLength * linkingLength) {
                return false;
            }
            offsets[to] = offsets[from] + link;
            reached.push_back(to);
            return true;
        };
        const Vec3<int> corner = cellOf(members[from], side) - Vec3<int>{1, 1, 1};
        for (std::uint32_t neighbour = 0; neighbour < 27; ++neighbour) {
            const auto cell = waiting.find(keyOf(corner + siteOf(neighbour, 3)));
            if (cell != waiting.end()) {
                std::erase_if(cell->second, reaches);
            }
        }
    }
    return offsets;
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

std::vector<Vec3d> unwrapGroup(std::span<const Point> members, double linkingLength)
{
    // Nearest images will do if no link can cross the far side of the box, as seen from the first.
    const double safe = (ticksPerBox - linkingLength) / 2;
    std::vector<Vec3d> offsets;
    offsets.reserve(members.size());
    for (const Point member : members) {
        const Vec3d offset = separation<double>(members.front(), member);
        if (std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)}) >= safe) {
            return followLinks(members, linkingLength);
        }
        offsets.push_back(offset);
    }
    return offsets;
}

} // namespace trigon::nbody
