#include "nbody/universe.hpp"

#include "nbody/gravity/gravity.hpp"
#include "nbody/initial_conditions.hpp"
#include "nbody/snapshot_input.hpp"

#include <fmt/format.h>

#include <numeric>

namespace trigon::nbody {

Universe::Universe(const SimulationJob& job, Team& team, Context& context)
    : cosmology(job.cosmology), background(cosmology), particles(team.device())
{
    if (job.initial.file) {
        read(job, team, context);
    } else {
        generate(job, team, context);
    }
}

void Universe::generate(const SimulationJob& job, Team& team, Context& context)
{
    context.sink().phase("Making initial conditions");
    box = latticeBox(job.initial, background);
    requireRoomForGravity(ForceSplit(job.gravity, box, team.device()), box, team);
    startRedshift = *job.initial.redshift;
    latticeSide = job.initial.particlesPerSide;
    linearPower.emplace(cosmology, job.initial);
    if (job.initial.table) {
        context.noteInput(*job.initial.table);
    }
    particles = generateParticles(job.initial, cosmology, *linearPower, background, team);
}

void Universe::read(const SimulationJob& job, Team& team, Context& context)
{
    SnapshotContent snapshot =
        readSnapshot({*job.initial.file, job.initial.lengthUnit}, Velocities::Read, team, context);
    box = snapshot.box;
    const double ratio = box.meanDensity() / background.meanDensity();
    if (!(std::abs(ratio - 1) <= 0.01)) {
        throw InputError(
            "cosmology.omega_m",
            fmt::format("is {}, but the particle masses in {} give a matter density of "
                        "Ωm = {:.4g}, a mismatch of over 1%. Check it, and the "
                        "file's units.",
                        *cosmology.omegaMatter, job.initial.file->filename().string(),
                        ratio * *cosmology.omegaMatter));
    }
    box.meanMass /= ratio;
    startRedshift = 1 / snapshot.header.scaleFactor - 1;
    particles = loadParticles(snapshot, team);
    fileIds = std::move(snapshot.ids);
    cosmology.hubble = cosmology.hubble ? cosmology.hubble : snapshot.header.hubble;
    cosmology.omegaBaryon =
        cosmology.omegaBaryon ? cosmology.omegaBaryon : snapshot.header.omegaBaryon;
    if (job.output.snapshots && !cosmology.hubble) {
        throw InputError("cosmology.h", "is required for snapshots.");
    }
}

LinearTheory Universe::linearTheory(double a) const
{
    if (!linearPower) {
        return {};
    }
    return [this, d = background.growth(a).first](double k) { return d * d * (*linearPower)(k); };
}

std::vector<std::uint64_t> Universe::ids(RowRange rows) const
{
    if (!latticeSide) {
        return fileIds;
    }
    std::vector<std::uint64_t> counted(rows.size);
    std::iota(counted.begin(), counted.end(), rows.first + 1);
    return counted;
}

} // namespace trigon::nbody
