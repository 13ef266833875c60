#include "nbody/solvers.hpp"

#include "nbody/analysis/halos.hpp"
#include "nbody/analysis/power_spectrum.hpp"
#include "nbody/estimates.hpp"
#include "nbody/gravity/gravity.hpp"
#include "nbody/simulation.hpp"

#include <fmt/format.h>

namespace trigon::nbody {
namespace {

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

void solveForces(const Job& job, Context& context)
{
    const auto keys = job.read<ForcesJob>();
    const Device device = context.device();
    Executor executor(device, context.sink());
    LoadedSnapshot snapshot =
        loadSnapshot(keys.snapshot, keys.lengthUnit, Velocities::Skip, executor, context);
    context.sink().phase("Computing forces");
    Gravity gravity(ForceSplit(keys.gravity, snapshot.box, device), snapshot.box, executor);
    context.sink().log(gravity.split().summary());
    gravity.update(snapshot.particles, false);

    std::vector<std::uint32_t> rows;
    for (std::size_t row = 0; row < snapshot.box.particles; row += keys.every) {
        rows.push_back(row);
    }
    const Buffer<std::uint32_t> reported(device, rows);
    Buffer<std::uint32_t> indices(device);
    executor.gather(executor.inverted(snapshot.particles.rows), reported, indices);

    Frame result = forceArrays(gravity.accelerationsAt(indices));
    result.put("id", Array(executor.fetch(snapshot.ids, reported)));
    context.write(result);
}

void solvePower(const Job& job, Context& context)
{
    const auto keys = job.read<PowerJob>();
    Executor executor(context.device(), context.sink());
    executor.requireRoom(powerBytes(keys.power), fmt::format("A mesh of {}³", *keys.power.mesh),
                         "Lower power.mesh.");
    const LoadedSnapshot snapshot =
        loadSnapshot(keys.snapshot, keys.lengthUnit, Velocities::Skip, executor, context);
    context.sink().phase("Measuring the power spectrum");
    Frame result;
    result.merge(measurePower(keys.power, snapshot.particles.bodies, snapshot.box, executor),
                 "power");
    context.write(result);
}

void solveHalos(const Job& job, Context& context)
{
    const auto keys = job.read<HalosJob>();
    Executor executor(context.device(), context.sink());
    const LoadedSnapshot snapshot =
        loadSnapshot(keys.snapshot, keys.lengthUnit, Velocities::Read, executor, context);
    context.sink().phase("Linking friends");
    const OrderedParticles ordered(snapshot.particles, snapshot.header.scaleFactor, executor);
    Frame result;
    result.merge(findHalos(keys.halos, snapshot.particles, ordered, snapshot.box, executor),
                 "halos");
    context.sink().log(fmt::format("{} halos.", result.at("halos/count").size()));
    context.write(result);
}

} // namespace

const Solver& simulationSolver()
{
    static const Solver solver{
        &simulationKind(),
        [](const Job& job, Context& context) { simulate(job.read<SimulationJob>(), context); },
        estimateSimulation};
    return solver;
}

const Solver& forcesSolver()
{
    static const Solver solver{&forcesKind(), solveForces, estimateForces};
    return solver;
}

const Solver& powerSolver()
{
    static const Solver solver{&powerKind(), solvePower, estimatePower};
    return solver;
}

const Solver& halosSolver()
{
    static const Solver solver{&halosKind(), solveHalos, estimateHalos};
    return solver;
}

} // namespace trigon::nbody
