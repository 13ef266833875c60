// Holds the process grid's algorithms against plain ones, and prints what the leader has seen.

#include "core/random.hpp"
#include "parallel/balancer.hpp"
#include "parallel/group_handle.hpp"
#include "parallel/relay_mesh.hpp"
#include "parallel/shuffle.hpp"
#include "parallel/world.hpp"

#include <fmt/format.h>

#include <cmath>

namespace trigon::test {
namespace {

using namespace parallel;
using Entry = std::array<std::uint64_t, 2>;

/// One MPI_Alltoallv among all ranks.
std::vector<Entry> plainAllToAll(const Group& all, const std::vector<std::vector<Entry>>& lists)
{
    const Bundles<Entry> out(lists);
    std::vector<int> sent;
    sent.reserve(out.counts.size());
    for (const std::size_t count : out.counts) {
        sent.push_back(static_cast<int>(count * sizeof(Entry)));
    }
    std::vector<int> received(all.size());
    MPI_Comm communicator = all.handle().communicator;
    MPI_Alltoall(sent.data(), 1, MPI_INT, received.data(), 1, MPI_INT, communicator);
    const auto startsOf = [](const std::vector<int>& counts) {
        std::vector<int> starts(counts.size() + 1);
        std::inclusive_scan(counts.begin(), counts.end(), starts.begin() + 1);
        return starts;
    };
    std::vector<Entry> in(startsOf(received).back() / sizeof(Entry));
    MPI_Alltoallv(out.items.data(), sent.data(), startsOf(sent).data(), MPI_BYTE, in.data(),
                  received.data(), startsOf(received).data(), MPI_BYTE, communicator);
    return in;
}

/// Rank 1 sends nothing, and rank 2 gets nothing.
bool shuffleMatches(const ProcessGrid& grid)
{
    const Group& all = grid.all();
    Random random(1, all.rank());
    std::vector<Entry> items(all.rank() == 1 ? 0 : 3000 + random.below(3000));
    std::vector<std::vector<Entry>> lists(all.size());
    for (Entry& item : items) {
        item = {(3 + random.below(all.size() - 1)) % all.size(), random.bits()};
        lists[item[0]].push_back(item);
    }
    std::vector<Entry> staged =
        shuffle(grid, items, [](const Entry& item) { return static_cast<int>(item[0]); });
    std::vector<Entry> plain = plainAllToAll(all, lists);
    std::ranges::sort(staged);
    std::ranges::sort(plain);
    return staged == plain && plain.empty() == (all.rank() == 2);
}

/// For each node of a patch, its index in the mesh.
std::vector<std::uint64_t> nodesOf(const Patch& patch, int side, int rowStride)
{
    std::vector<std::uint64_t> nodes;
    for (int i = 0; i < static_cast<int>(patch.size()); ++i) {
        const Vec3<int> node = patch.origin + Vec3<int>{side, side, side} +
                               Vec3<int>{i / patch.extent.z / patch.extent.y,
                                         i / patch.extent.z % patch.extent.y, i % patch.extent.z};
        nodes.push_back((node.x % side * side + node.y % side) * rowStride + node.z % side);
    }
    return nodes;
}

/// With patches of any size that overlap, and stick out of the mesh.
bool relayMatches(const Group& all, int side, int groups)
{
    const int rowStride = side + 2;
    const std::size_t planeSize = side * rowStride;
    Random random(groups, all.rank());
    Patch patch;
    for (int axis = 0; axis < 3; ++axis) {
        patch.origin[axis] = static_cast<int>(random.below(side)) - 3;
        patch.extent[axis] = static_cast<int>(random.below(side)) + 1;
    }
    const std::vector<std::uint64_t> nodes = nodesOf(patch, side, rowStride);
    const Blocks slabs(side, all.size() / groups);
    std::vector<std::uint64_t> values;
    std::vector<std::vector<Entry>> lists(all.size());
    for (const std::uint64_t node : nodes) {
        values.push_back(random.bits());
        lists[groups * slabs.ownerOf(node / planeSize)].push_back({node, values.back()});
    }

    RelayMesh relay(all, side, rowStride, groups);
    relay.setPatch(patch);
    std::vector<std::uint64_t> slab(relay.planes() * planeSize, 7);
    relay.collect(values.data(), slab.data());
    std::vector<std::uint64_t> plain(slab.size());
    for (const auto& [node, value] : plainAllToAll(all, lists)) {
        plain.at(node - relay.firstPlane() * planeSize) += value;
    }
    bool matches = slab == plain;

    relay.spread(slab.data(), values.data());
    const std::vector<std::uint64_t> mesh = all.gatherEverywhere(plain);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        matches = matches && values[i] == mesh.at(nodes[i]);
    }
    return matches;
}

struct Load {
    Place place;
    double cost = 1;
};

/// The dearest rank's cost over the mean, after some steps. A third of the particles lie in three
/// clumps, where they cost eight times as much; all start on rank 0.
double imbalance(const ProcessGrid& grid, bool byCost)
{
    const Group& all = grid.all();
    Random random(3);
    std::vector<Load> loads(all.rank() == 0 ? 60'000 : 0);
    for (std::size_t i = 0; i < loads.size(); ++i) {
        const bool clumped = i % 3 == 0;
        for (int axis = 0; axis < 3; ++axis) {
            const double centre = 0.13 * static_cast<double>(i / 3 % 3 * (axis + 1));
            const double x = clumped ? centre + 0.02 * random.normal() : random.uniform();
            loads[i].place[axis] = static_cast<std::uint32_t>(std::llround(0x1p32 * x));
        }
        loads[i].cost = clumped ? 8 : 1;
    }
    Balancer balancer(grid);
    double cost = 0;
    for (int step = 0; step < 25; ++step) {
        balancer.rebalance(loads.size(), byCost ? cost : 0, [&](const auto& indices) {
            std::vector<Place> places(indices.size());
            std::ranges::transform(indices, places.begin(),
                                   [&](std::uint32_t i) { return loads[i].place; });
            return places;
        });
        loads = shuffle(grid, std::move(loads),
                        [&](const Load& load) { return balancer.domains().ownerOf(load.place); });
        cost = 0;
        for (const Load& load : loads) {
            const bool atHome = balancer.domains().domainOf(all.rank()).holds(load.place);
            cost += atHome ? load.cost : std::nan("");
        }
    }
    return std::ranges::max(all.gatherEverywhere(std::vector{cost})) * all.size() / all.total(cost);
}

} // namespace
} // namespace trigon::test

int main() // NOLINT(bugprone-exception-escape): the test then fails
{
    using namespace trigon;
    const auto world = parallel::joinWorld();
    if (!world) {
        return 1;
    }
    const parallel::ProcessGrid grid(*world);
    const parallel::Group& all = grid.all();
    const bool shuffleDiffers = all.any(!test::shuffleMatches(grid));
    bool relayDiffers = false;
    for (const int groups : {1, 2, 3, 5, all.size()}) {
        relayDiffers = all.any(!test::relayMatches(all, 13, groups)) || relayDiffers;
    }
    const double byCost = test::imbalance(grid, true);
    const double byCount = test::imbalance(grid, false);
    if (all.leads()) {
        fmt::println("shape = '{}x{}x{}'\nshuffle_differs = {}\nrelay_differs = {}\n"
                     "by_cost = {:.4f}\nby_count = {:.4f}",
                     grid.shape().x, grid.shape().y, grid.shape().z, shuffleDiffers, relayDiffers,
                     byCost, byCount);
    }
    return 0;
}
