#include "nbody/gravity/short_range.hpp"

#include "nbody/background.hpp"

#include <algorithm>

namespace trigon::nbody {
namespace {

float squared(double x)
{
    return static_cast<float>(x * x);
}

OpeningRule openingRule(const ForceSplit& split, const Box& box)
{
    const double bend = std::min(split.cutoff / 4, 1.25 * box.side / split.mesh);
    return {squared(split.reach() / box.tick()),
            static_cast<float>(split.openingAngle * bend / box.tick()),
            squared(split.openingAngle)};
}

/// Still without flags.
CellFlags cellsCovering(parallel::Domain region, int side)
{
    CellFlags cells{nullptr, side};
    for (int axis = 0; axis < 3; ++axis) {
        const auto cellAt = [side](std::uint64_t ticks) {
            return static_cast<int>(ticks * side >> 32U);
        };
        const std::uint64_t low = region.low[axis];
        cells.extent[axis] = std::min(side, cellAt(low + region.span[axis]) + 1 - cellAt(low));
        cells.origin[axis] = cells.extent[axis] < side ? cellAt(low) : 0;
    }
    return cells;
}

} // namespace

ShortRange::ShortRange(const ForceSplit& split, const Box& box, Team& team)
    : split_(split), box_(box), rule_(openingRule(split, box)), executor_(&team.executor()),
      boundary_(rule_, team), tree_(box.particles, *executor_),
      foreignTree_(box.particles, *executor_), targets_(team.device()), groupStarts_(team.device()),
      cellFlags_(team.device())
{
}

void ShortRange::accelerateAll(const Buffer<Body>& bodies, Vec3f* accelerations, float* potentials)
{
    boundary_.survey(bodies);
    tree_.build(bodies);
    boundary_.send(tree_, {});
    targets_.resize(bodies.size());
    executor_->forEach(bodies.size(), step::Enumerate{targets_.data()});
    walkBothTrees(plan(split_.groupSize, nullptr, accelerations, potentials));
}

void ShortRange::accelerateActive(const Buffer<Body>& bodies, ActiveSet active,
                                  Vec3f* accelerations)
{
    const int side =
        std::max(1, static_cast<int>(box_.side / std::max(split_.reach(), box_.spacing())));
    CellFlags occupied = cellsCovering(boundary_.survey(bodies), side);
    CellFlags nearby = occupied;
    cellFlags_.resize(2 * occupied.size());
    cellFlags_.zero();
    occupied.flags = cellFlags_.data();
    nearby.flags = cellFlags_.data() + occupied.size();
    executor_->forEach(bodies.size(), step::FlagActiveCell{bodies.data(), active, occupied});
    executor_->forEach(occupied.size(), step::FlagNeighbours{occupied, nearby});
    boundary_.flagForPeers(occupied, nearby);
    tree_.buildWhere(bodies, step::InFlaggedCell{bodies.data(), nearby});
    boundary_.send(tree_, nearby);

    const Buffer<std::uint32_t>& origins = tree_.origins();
    executor_->select(origins.size(), step::HasActiveOrigin{origins.data(), active}, targets_);
    // Few targets go in small groups, which keep the device busy and their boxes tight.
    const std::size_t fewestGroups = executor_->onGpu() ? 8192 : 32;
    const std::size_t small = std::max<std::size_t>(targets_.size() / fewestGroups, 32);
    walkBothTrees(plan(std::min<std::size_t>(small, split_.groupSize), origins.data(),
                       accelerations, nullptr));
}

GroupWalk ShortRange::plan(std::size_t groupSize, const std::uint32_t* places, Vec3f* accelerations,
                           float* potentials)
{
    // A group sees one image of each source, which must be the nearest for all its members.
    const double reach = split_.reach();
    const double widest = std::clamp(box_.side - 2 * reach, 0.0, 3 * reach);
    tree_.group(targets_, groupSize, widest / box_.side, groupStarts_);

    const double unit = split_.cutoff / 2;
    const double splineRadius = splineRadiusPerSoftening * split_.softening / unit;
    const double gm = gravitationalConstant * box_.meanMass;
    return {.tree = tree_.view(),
            .bodies = tree_.bodies().data(),
            .targets = targets_.data(),
            .groupStarts = groupStarts_.data(),
            .groups = groupStarts_.size() - 1,
            .rule = rule_,
            .law = {static_cast<float>(box_.tick() / unit),
                    static_cast<float>(reach / unit),
                    {squared(splineRadius),
                     splineRadius > 0 ? static_cast<float>(1 / splineRadius) : 0},
                    potentials != nullptr},
            .places = places,
            .accelerationScale = static_cast<float>(gm / (unit * unit)),
            .potentialScale = static_cast<float>(-gm / unit),
            .accelerations = accelerations,
            .potentials = potentials};
}

void ShortRange::walkBothTrees(GroupWalk walk)
{
    if (!boundary_.isUnderWay()) {
        run(walk);
        return;
    }
    const std::size_t slices = executor_->onGpu() ? 1 : 4;
    for (std::size_t i = 0; i < slices; ++i) {
        GroupWalk slice = walk;
        slice.groupStarts += i * walk.groups / slices;
        slice.groups = (i + 1) * walk.groups / slices - i * walk.groups / slices;
        run(slice);
        boundary_.push();
    }
    if (const Buffer<Body>& foreign = boundary_.receive(); foreign.size() > 0 && walk.groups > 0) {
        foreignTree_.build(foreign);
        walk.tree = foreignTree_.view();
        walk.adds = true;
        run(walk);
    }
}

void ShortRange::run(const GroupWalk& walk) const
{
    if constexpr (withCuda) {
        if (executor_->onGpu()) {
            cuda::walkGroups(walk);
            return;
        }
    }
    walkOnCpu(walk, *executor_);
}

} // namespace trigon::nbody
