#include "nbody/solvers.hpp"

#include "nbody/analysis/halos.hpp"
#include "nbody/analysis/power_spectrum.hpp"
#include "nbody/estimates.hpp"
#include "nbody/gravity/gravity.hpp"
#include "nbody/particle_steps.hpp"
#include "nbody/simulation.hpp"
#include "nbody/snapshot_input.hpp"
#include "parallel/shuffle.hpp"

#include <fmt/format.h>

namespace trigon::nbody {
namespace {

constexpr bool sharedByRanks = true;

Frame forceArrays(const std::vector<Vec3d>& accelerations)
{
    std::vector<double> vectors;
    std::vector<double> directions;
    for (const Vec3d& g : accelerations) {
        const double length = std::sqrt(dot(g, g));
        const Vec3d unit = length > 0 ? (1 / length) * g : Vec3d{};
        vectors.insert(vectors.end(), {g.x, g.y, g.z});
        directions.insert(directions.end(), {unit.x, unit.y, unit.z});
    }
    const Array::Shape shape{accelerations.size(), 3};
    Frame frame;
    frame.put("acceleration", Array(std::move(vectors), shape, "(km/s)^2 / (Mpc/h)"));
    frame.put("direction", Array(std::move(directions), shape, ""));
    return frame;
}

/// This rank's block of rows 0, `every`, 2 `every`...
std::vector<Vec3d> reportedAccelerations(const Buffer<Row>& rows, const Gravity& gravity,
                                         const Box& box, Row every, Team& team)
{
    Buffer<std::uint32_t> indices(team.device());
    team.executor().select(rows.size(), step::RowIsMultiple{rows.data(), every}, indices);
    std::vector<parallel::InRow<Vec3d>> entries(indices.size());
    std::ranges::transform(team.executor().fetch(rows, indices), gravity.accelerationsAt(indices),
                           entries.begin(), [every](Row row, Vec3d acceleration) {
                               return parallel::InRow<Vec3d>{row / every, acceleration};
                           });
    return parallel::placeRows(team.grid(), (box.particles - 1) / every + 1, std::move(entries));
}

std::vector<std::uint64_t> reportedIds(const SnapshotContent& snapshot, Row every, const Team& team)
{
    const RowRange rows(snapshot.box.particles, team);
    std::vector<std::uint64_t> ids;
    for (Row i = (every - rows.first % every) % every; i < rows.size; i += every) {
        ids.push_back(snapshot.ids[i]);
    }
    return ids;
}

void solveForces(const Job& job, Context& context)
{
    const auto keys = job.read<ForcesJob>();
    Team team(context);
    SnapshotContent snapshot = readSnapshot(keys, Velocities::Skip, team, context);
    const Box box = snapshot.box;
    context.sink().phase("Computing forces");
    Gravity gravity(ForceSplit(keys.gravity, box, team.device()), box, team);
    context.sink().log(gravity.split().summary());
    Particles particles = loadParticles(snapshot, team);
    gravity.update(particles, false);

    const Array ids(reportedIds(snapshot, keys.every, team));
    snapshot = {}; // freeing takes a while, during which a GPU is still at work
    Frame rows = forceArrays(reportedAccelerations(particles.rows, gravity, box, keys.every, team));
    rows.put("id", ids);
    parallel::writeResult(team.ranks(), {.rows = rows}, context);
}

void solvePower(const Job& job, Context& context)
{
    const auto keys = job.read<PowerJob>();
    Team team(context);
    team.requireRoom(powerBytes(keys.power), fmt::format("A mesh of {}³", *keys.power.mesh),
                     "Lower power.mesh.");
    SnapshotContent snapshot = readSnapshot(keys, Velocities::Skip, team, context);
    context.sink().phase("Measuring the power spectrum");
    Particles particles = loadParticles(snapshot, team);
    team.distribute(particles);
    Frame result;
    result.merge(measurePower(keys.power, particles.bodies, snapshot.box, team), "power");
    context.write(result);
}

void solveHalos(const Job& job, Context& context)
{
    const auto keys = job.read<HalosJob>();
    Team team(context);
    SnapshotContent snapshot = readSnapshot(keys, Velocities::Read, team, context);
    context.sink().phase("Linking friends");
    Particles particles = loadParticles(snapshot, team);
    team.distribute(particles);
    parallel::SplitFrame result;
    result.merge(findHalos(keys.halos, particles, snapshot.box, snapshot.header.scaleFactor, team),
                 "halos");
    context.sink().log(
        fmt::format("{} halos.", team.ranks().total(result.rows.at("halos/count").size())));
    parallel::writeResult(team.ranks(), result, context);
}

} // namespace

const Solver& simulationSolver()
{
    static const Solver solver{
        &simulationKind(),
        [](const Job& job, Context& context) { simulate(job.read<SimulationJob>(), context); },
        estimateSimulation,
        {},
        sharedByRanks};
    return solver;
}

const Solver& forcesSolver()
{
    static const Solver solver{&forcesKind(), solveForces, estimateForces, {}, sharedByRanks};
    return solver;
}

const Solver& powerSolver()
{
    static const Solver solver{&powerKind(), solvePower, estimatePower, {}, sharedByRanks};
    return solver;
}

const Solver& halosSolver()
{
    static const Solver solver{&halosKind(), solveHalos, estimateHalos, {}, sharedByRanks};
    return solver;
}

} // namespace trigon::nbody
