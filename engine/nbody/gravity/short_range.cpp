#include "nbody/gravity/short_range.hpp"

#include "nbody/background.hpp"
#include "nbody/gravity/group_walk.hpp"

#include <algorithm>

namespace trigon::nbody {

ShortRange::ShortRange(const ForceSplit& split, const Box& box, Executor& executor)
    : split_(split), box_(box), executor_(&executor), tree_(executor), targets_(executor.device()),
      groupStarts_(executor.device()), cellFlags_(executor.device())
{
}

void ShortRange::accelerateAll(const Buffer<Body>& bodies, Vec3f* accelerations, float* potentials)
{
    tree_.build(bodies);
    targets_.resize(bodies.size());
    executor_->forEach(bodies.size(), step::Enumerate{targets_.data()});
    walk(nullptr, accelerations, potentials);
}

void ShortRange::accelerateActive(const Buffer<Body>& bodies, ActiveSet active,
                                  Vec3f* accelerations)
{
    const int side =
        std::max(1, static_cast<int>(box_.side / std::max(split_.reach(), box_.spacing())));
    const std::size_t cells = std::size_t{1} * side * side * side;
    cellFlags_.resize(2 * cells);
    cellFlags_.zero();
    const CellFlags occupied{cellFlags_.data(), side};
    const CellFlags nearby{cellFlags_.data() + cells, side};
    executor_->forEach(bodies.size(), step::FlagActiveCell{bodies.data(), active, occupied});
    executor_->forEach(cells, step::FlagNeighbours{occupied, nearby});
    tree_.buildWhere(bodies, step::InFlaggedCell{bodies.data(), nearby});

    const Buffer<std::uint32_t>& origins = tree_.origins();
    executor_->select(origins.size(), step::HasActiveOrigin{origins.data(), active}, targets_);
    walk(origins.data(), accelerations, nullptr);
}

void ShortRange::walk(const std::uint32_t* slots, Vec3f* accelerations, float* potentials)
{
    // A group sees one image of each source, which must be the nearest for all its members.
    const double reach = split_.reach();
    const double widest = std::clamp(box_.side - 2 * reach, 0.0, 3 * reach);
    tree_.group(targets_, split_.groupSize, widest / box_.side, groupStarts_);

    const double unit = split_.cutoff / 2;
    const double splineRadius = splineRadiusPerSoftening * split_.softening / unit;
    const double bend = std::min(split_.cutoff / 4, 1.25 * box_.side / split_.mesh);
    const double gm = gravitationalConstant * box_.meanMass;
    const auto squared = [](double x) { return static_cast<float>(x * x); };
    const GroupWalk groups{
        .tree = tree_.view(),
        .targets = targets_.data(),
        .groupStarts = groupStarts_.data(),
        .groups = groupStarts_.size() - 1,
        .reachSquared = squared(reach / box_.tick()),
        .largestAccepted = static_cast<float>(split_.openingAngle * bend / box_.tick()),
        .openingAngleSquared = squared(split_.openingAngle),
        .unitsPerTick = static_cast<float>(box_.tick() / unit),
        .softening = {squared(splineRadius),
                      splineRadius > 0 ? static_cast<float>(1 / splineRadius) : 0},
        .slots = slots,
        .accelerationScale = static_cast<float>(gm / (unit * unit)),
        .potentialScale = static_cast<float>(-gm / unit),
        .accelerations = accelerations,
        .potentials = potentials};
    if constexpr (withCuda) {
        if (executor_->onGpu()) {
            cuda::walkGroups(groups);
            return;
        }
    }
    walkOnCpu(groups, *executor_);
}

} // namespace trigon::nbody
