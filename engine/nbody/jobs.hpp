#pragma once

#include "core/job.hpp"
#include "nbody/keys.hpp"

/// The declarations of the job kinds `nbody`, `forces`, `power` and `halos`.
namespace trigon::nbody {

struct SimulationJob {
    Cosmology cosmology;
    InitialKeys initial;
    GravityKeys gravity;
    TimeKeys time;
    OutputKeys output;
    std::optional<PowerKeys> power;
    std::optional<HaloKeys> halos;
    ParallelKeys parallel;
};

struct SnapshotKeys {
    std::filesystem::path snapshot;
    std::optional<io::LengthUnit> lengthUnit;
};

struct ForcesJob : SnapshotKeys {
    std::int64_t every = 1;
    GravityKeys gravity;
};

struct PowerJob : SnapshotKeys {
    PowerKeys power;
};

struct HalosJob : SnapshotKeys {
    HaloKeys halos;
};

void describe(Schema<SimulationJob>& schema);
void describe(Schema<ForcesJob>& schema);
void describe(Schema<PowerJob>& schema);
void describe(Schema<HalosJob>& schema);

const JobKind& simulationKind();
const JobKind& forcesKind();
const JobKind& powerKind();
const JobKind& halosKind();

/// Where a run writes the snapshot of output number `index`.
std::filesystem::path snapshotPath(const std::filesystem::path& result, std::size_t index);
/// Where it writes that output's halos, which can thus be used before the run ends.
std::filesystem::path halosPath(const std::filesystem::path& result, std::size_t index);

} // namespace trigon::nbody
