#pragma once

#include "core/axis.hpp"
#include "core/job.hpp"
#include "io/snapshot.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

/// The declarations of the job kinds `nbody`, `forces`, `power` and `halos`.
namespace trigon::nbody {

/// Flat, without radiation. The optional ones are required only where they are used.
struct Cosmology {
    std::optional<double> omegaMatter;
    std::optional<double> hubble; ///< h
    std::optional<double> omegaBaryon;
    std::optional<double> spectralIndex;
    std::optional<double> sigma8;
    double w0 = -1;
    double wa = 0;
};

enum class TableFormat : std::uint8_t { Power, CambTransfer };

/// Either `file`, or `box`, `particlesPerSide`, `redshift` and `seed`.
struct InitialKeys {
    std::optional<std::filesystem::path> file;
    std::optional<io::LengthUnit> lengthUnit;
    std::optional<double> box;
    std::optional<int> particlesPerSide;
    std::optional<double> redshift;
    std::optional<std::int64_t> seed;
    int order = 2;
    bool fixedAmplitude = false;
    bool invertPhases = false;
    double fNl = 0;
    std::optional<std::filesystem::path> table;
    TableFormat tableFormat = TableFormat::Power;
};

enum class Accuracy : std::uint8_t { Standard, High };

struct GravityKeys {
    std::optional<double> softening;
    Accuracy accuracy = Accuracy::Standard;
    std::optional<int> mesh;
    std::optional<double> cutoffCells;
    std::optional<double> openingAngle;
    std::optional<int> groupSize;
};

constexpr int largestGroup = 1024;

struct TimeKeys {
    double longestStep = 0.03; ///< in ln a
    double eta = 0.025;
    double checkpointMinutes = 10;
    bool resume = false;
};

struct OutputKeys {
    std::vector<double> redshifts;
    bool particles = false;
    bool snapshots = false;
};

/// B-splines of order 1 to 4.
enum class Assignment : std::uint8_t { Ngp, Cic, Tsc, Pcs };

struct PowerKeys {
    std::optional<int> mesh;
    Axis k;
    Assignment assignment = Assignment::Tsc;
    bool interlace = true;
    bool subtractShotNoise = false;
};

struct HaloKeys {
    double linkingLength = 0.2; ///< in mean spacings
    std::int64_t minMembers = 20;
    std::vector<std::int64_t> thresholds;
};

enum class Balance : std::uint8_t { Time, Count };

/// How several ranks share a run.
struct ParallelKeys {
    Balance balance = Balance::Time;
    std::optional<int> relayGroups;
};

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

/// Whether a job's redshift and a file's, which people round differently, mean the same moment.
bool sameMoment(double redshift, double otherRedshift);

/// Where a run writes the snapshot of output number `index`.
std::filesystem::path snapshotPath(const std::filesystem::path& result, std::size_t index);
/// Where it writes that output's halos, which can thus be used before the run ends.
std::filesystem::path halosPath(const std::filesystem::path& result, std::size_t index);

} // namespace trigon::nbody
