#include "nbody/estimates.hpp"

#include "core/random.hpp"
#include "nbody/analysis/power_spectrum.hpp"
#include "nbody/gravity/gravity.hpp"
#include "nbody/initial_conditions.hpp"
#include "nbody/jobs.hpp"
#include "nbody/schedule.hpp"

#include <numeric>

namespace trigon::nbody {
namespace {

/// Of one force calculation for evenly spread particles.
double secondsPerParticle(Accuracy accuracy, Context& context)
{
    Team team(context.device(), context.sink());
    const Box box{1, team.executor().onGpu() ? 96U * 96 * 96 : 32U * 32 * 32, 1};
    std::vector<Body> bodies(box.particles);
    Random random(1);
    for (Body& body : bodies) {
        const Vec3d place{random.uniform(), random.uniform(), random.uniform()};
        body = {moved({}, ticksPerBox * place), 1};
    }
    Particles particles(context.device());
    particles.bodies.upload(bodies);
    particles.rows.upload(std::vector<Row>(box.particles));
    Gravity gravity(ForceSplit({.accuracy = accuracy}, box, context.device()), box, team);

    const Buffer<std::uint32_t> first(context.device(), std::vector<std::uint32_t>{0});
    double seconds = 0;
    for (int trial = 0; trial < 2; ++trial) { // the first allocates and plans
        const Stopwatch clock;
        gravity.update(particles, false);
        static_cast<void>(gravity.accelerationsAt(first)); // waits for the GPU
        seconds = clock.seconds();
    }
    return seconds / static_cast<double>(box.particles);
}

/// For work that is `fewest` to `most` such force calculations.
Estimate scaled(const Box& box, double fewest, double most, Accuracy accuracy, Context& context)
{
    const auto particles = static_cast<double>(box.particles);
    const double seconds = particles * secondsPerParticle(accuracy, context);
    return {fewest * seconds, most * seconds, 150 * particles};
}

Box boxOf(const io::SnapshotHeader& header)
{
    return {header.box, header.count, 1};
}

Box boxOf(const SnapshotKeys& keys)
{
    return boxOf(io::SnapshotReader(keys.snapshot, keys.lengthUnit).header());
}

double outputBytesPerParticle(const SimulationJob& job)
{
    return (job.output.particles ? 56 : 0) + (job.halos ? 4 : 0);
}

} // namespace

Estimate estimateSimulation(const Job& job, Context& context)
{
    const auto keys = job.read<SimulationJob>();
    const auto [box, start] = [&] {
        if (!keys.initial.file) {
            return std::pair(latticeBox(keys.initial, Background(keys.cosmology)),
                             *keys.initial.redshift);
        }
        const auto header =
            io::SnapshotReader(*keys.initial.file, keys.initial.lengthUnit).header();
        return std::pair(boxOf(header), 1 / header.scaleFactor - 1);
    }();
    const auto moments = static_cast<double>(
        planMoments(start, keys.output.redshifts, keys.time.longestStep).size());
    // The closer the particles, the more of them end up in halos and take substeps.
    const double clustering = 1 + 1.5 / box.spacing();
    Estimate estimate =
        scaled(box, 0.8 * moments, moments * clustering, keys.gravity.accuracy, context);

    const auto perOutput = static_cast<double>(box.particles * keys.output.redshifts.size());
    const double kept = perOutput * outputBytesPerParticle(keys);
    estimate.memoryBytes = Gravity::bytes(ForceSplit(keys.gravity, box, context.device()), box) +
                           (keys.power ? powerBytes(*keys.power) : 0) + kept;
    estimate.diskBytes = kept + (keys.output.snapshots ? 44 * perOutput : 0);
    if (estimate.fewestSeconds > 60) {
        estimate.advice = "Half the particles per side take an eighth of the time, and the same "
                          "seed keeps the same large structures.";
    }
    return estimate;
}

Estimate estimateForces(const Job& job, Context& context)
{
    const auto keys = job.read<ForcesJob>();
    const Box box = boxOf(keys);
    Estimate estimate = scaled(box, 1, 4, keys.gravity.accuracy, context);
    estimate.memoryBytes = Gravity::bytes(ForceSplit(keys.gravity, box, context.device()), box);
    estimate.diskBytes =
        56.0 * static_cast<double>(box.particles) / static_cast<double>(keys.every);
    return estimate;
}

Estimate estimatePower(const Job& job, Context& context)
{
    const auto keys = job.read<PowerJob>();
    const Box box = boxOf(keys);
    const double nodesPerParticle =
        std::pow(*keys.power.mesh, 3) / static_cast<double>(box.particles);
    const double work = 0.2 + 0.03 * nodesPerParticle;
    Estimate estimate = scaled(box, work, 3 * work, Accuracy::Standard, context);
    estimate.memoryBytes += powerBytes(keys.power);
    return estimate;
}

Estimate estimateHalos(const Job& job, Context& context)
{
    const Box box = boxOf(job.read<HalosJob>());
    Estimate estimate = scaled(box, 0.5, 5, Accuracy::Standard, context);
    estimate.diskBytes = 4.0 * static_cast<double>(box.particles);
    return estimate;
}

} // namespace trigon::nbody
