#include "nbody/jobs.hpp"

#include "io/replace_file.hpp"
#include "nbody/schedule.hpp"

#include <fmt/format.h>

namespace trigon::nbody {
namespace {

template <typename T>
void require(const std::optional<T>& value, const std::string& key, std::string_view purpose)
{
    if (!value) {
        throw InputError(key, fmt::format("is required {}.", purpose));
    }
}

void checkSpectrumKeys(const Cosmology& cosmology, const InitialKeys& initial)
{
    if (!initial.table) {
        const char* const purpose = "for the Eisenstein-Hu spectrum";
        require(cosmology.hubble, "cosmology.h", purpose);
        require(cosmology.omegaBaryon, "cosmology.omega_b", purpose);
    }
    if (!initial.table || initial.tableFormat == TableFormat::CambTransfer) {
        const char* const purpose = "to make a spectrum from a transfer function";
        require(cosmology.spectralIndex, "cosmology.n_s", purpose);
        require(cosmology.sigma8, "cosmology.sigma8", purpose);
    }
    if (initial.fNl != 0) {
        require(cosmology.spectralIndex, "cosmology.n_s", "with f_nl");
    }
}

void checkSimulation(const SimulationJob& job)
{
    if (job.gravity.softening == 0.0) {
        throw InputError("gravity.softening", "must be above 0 for a run: it sets the time step.");
    }
    if (job.initial.file) {
        return;
    }
    checkSpectrumKeys(job.cosmology, job.initial);
    if (job.output.snapshots) {
        require(job.cosmology.hubble, "cosmology.h", "for snapshots");
    }
    planMoments(*job.initial.redshift, job.output.redshifts, 1); // refuses outputs before the start
}

template <typename Job>
void addSnapshot(Schema<Job>& schema)
{
    schema.add("snapshot", &SnapshotKeys::snapshot, "Snapshot")
        .help("An HDF5 file of GADGET, SWIFT or Trigon. NAME.0.hdf5 implies its siblings.")
        .required();
    addLengthUnit(schema, &SnapshotKeys::lengthUnit);
}

} // namespace

void describe(Schema<SimulationJob>& schema)
{
    schema.add("cosmology", &SimulationJob::cosmology, "Cosmology");
    schema.add("initial", &SimulationJob::initial, "Initial conditions");
    schema.add("gravity", &SimulationJob::gravity, "Gravity");
    schema.add("time", &SimulationJob::time, "Time steps");
    schema.add("output", &SimulationJob::output, "Outputs");
    schema.add("power", &SimulationJob::power, "Power spectrum");
    schema.add("halos", &SimulationJob::halos, "Halos");
    schema.add("parallel", &SimulationJob::parallel, "Many ranks").advanced().incidental();
    schema.check(checkSimulation);
}

void describe(Schema<ForcesJob>& schema)
{
    addSnapshot(schema);
    schema.add("every", &ForcesJob::every, "Report every")
        .help("Reports rows 0, every, 2·every... in ID order. All particles are computed.")
        .atLeast(1);
    schema.add("gravity", &ForcesJob::gravity, "Gravity");
}

void describe(Schema<PowerJob>& schema)
{
    addSnapshot(schema);
    schema.add("power", &PowerJob::power, "Power spectrum");
}

void describe(Schema<HalosJob>& schema)
{
    addSnapshot(schema);
    schema.add("halos", &HalosJob::halos, "Halos");
}

const JobKind& simulationKind()
{
    static const JobKind kind =
        declareJob<SimulationJob>("nbody", "A cosmological N-body simulation in a periodic box", R"(
cosmology = { omega_m = 0.31, h = 0.677, omega_b = 0.049, n_s = 0.965, sigma8 = 0.81 }
initial = { box = 50.0, particles_per_side = 32, redshift = 49.0, seed = 1 }
output = { redshifts = [2.0, 1.0, 0.0], snapshots = true }
halos = {}
)");
    return kind;
}

const JobKind& forcesKind()
{
    static const JobKind kind =
        declareJob<ForcesJob>("forces", "The gravitational acceleration of a snapshot's particles",
                              "snapshot = 'snapshot.hdf5'");
    return kind;
}

const JobKind& powerKind()
{
    static const JobKind kind =
        declareJob<PowerJob>("power", "The power spectrum of a snapshot", R"(
snapshot = 'snapshot.hdf5'
power = { mesh = 128, k = { min = 0.1, max = 4.0, count = 20, scale = 'log' } }
)");
    return kind;
}

const JobKind& halosKind()
{
    static const JobKind kind = declareJob<HalosJob>(
        "halos", "The friends-of-friends halos of a snapshot", "snapshot = 'snapshot.hdf5'");
    return kind;
}

std::filesystem::path snapshotPath(const std::filesystem::path& result, std::size_t index)
{
    return io::withSuffix(result, fmt::format(".snapshot_{:03}.hdf5", index));
}

std::filesystem::path halosPath(const std::filesystem::path& result, std::size_t index)
{
    return io::withSuffix(result, fmt::format(".halos_{:03}.h5", index));
}

} // namespace trigon::nbody
