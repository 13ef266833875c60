#include "nbody/solvers.hpp"

#include "nbody/analysis/halos.hpp"
#include "nbody/analysis/power_spectrum.hpp"
#include "nbody/estimates.hpp"
#include "nbody/gravity/gravity.hpp"
#include "nbody/particle_steps.hpp"
#include "nbody/simulation.hpp"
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
std::vector<Vec3d> reportedAccelerations(const LoadedSnapshot& snapshot, const Gravity& gravity,
                                         Row every, Team& team)
{
    const Buffer<Row>& rows = snapshot.particles.rows;
    Buffer<std::uint32_t> indices(team.device());
    team.executor().select(rows.size(), step::RowIsMultiple{rows.data(), every}, indices);
    std::vector<parallel::InRow<Vec3d>> entries(indices.size());
    std::ranges::transform(team.executor().fetch(rows, indices), gravity.accelerationsAt(indices),
                           entries.begin(), [every](Row row, Vec3d acceleration) {
                               return parallel::InRow<Vec3d>{row / every, acceleration};
                           });
    return parallel::placeRows(team.grid(), (snapshot.box.particles - 1) / every + 1,
                               std::move(entries));
}

std::vector<std::uint64_t> reportedIds(const LoadedSnapshot& snapshot, Row every, Team& team)
{
    const RowRange rows(snapshot.box.particles, team);
    std::vector<std::uint32_t> indices;
    for (Row i = (every - rows.first % every) % every; i < rows.size; i += every) {
        indices.push_back(i);
    }
    return team.executor().fetch(snapshot.ids, {team.device(), indices});
}

void solveForces(const Job& job, Context& context)
{
    const auto keys = job.read<ForcesJob>();
    Team team(context);
    LoadedSnapshot snapshot =
        loadSnapshot(keys.snapshot, keys.lengthUnit, Velocities::Skip, team, context);
    context.sink().phase("Computing forces");
    Gravity gravity(ForceSplit(keys.gravity, snapshot.box, team.device()), snapshot.box, team);
    context.sink().log(gravity.split().summary());
    gravity.update(snapshot.particles, false);

    Frame rows = forceArrays(reportedAccelerations(snapshot, gravity, keys.every, team));
    rows.put("id", Array(reportedIds(snapshot, keys.every, team)));
    parallel::writeResult(team.ranks(), {.rows = rows}, context);
}

void solvePower(const Job& job, Context& context)
{
    const auto keys = job.read<PowerJob>();
    Team team(context);
    team.requireRoom(powerBytes(keys.power), fmt::format("A mesh of {}³", *keys.power.mesh),
                     "Lower power.mesh.");
    LoadedSnapshot snapshot =
        loadSnapshot(keys.snapshot, keys.lengthUnit, Velocities::Skip, team, context);
    context.sink().phase("Measuring the power spectrum");
    team.distribute(snapshot.particles);
    Frame result;
    result.merge(measurePower(keys.power, snapshot.particles.bodies, snapshot.box, team), "power");
    context.write(result);
}

void solveHalos(const Job& job, Context& context)
{
    const auto keys = job.read<HalosJob>();
    Team team(context);
    LoadedSnapshot snapshot =
        loadSnapshot(keys.snapshot, keys.lengthUnit, Velocities::Read, team, context);
    context.sink().phase("Linking friends");
    team.distribute(snapshot.particles);
    parallel::SplitFrame result;
    result.merge(
        findHalos(keys.halos, snapshot.particles, snapshot.box, snapshot.header.scaleFactor, team),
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
