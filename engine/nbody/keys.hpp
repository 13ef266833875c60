#pragma once

#include "core/axis.hpp"
#include "core/schema.hpp"
#include "io/snapshot.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

/// The tables of which the jobs in jobs.hpp are made.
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

void describe(Schema<Cosmology>& schema);
void describe(Schema<InitialKeys>& schema);
void describe(Schema<GravityKeys>& schema);
void describe(Schema<TimeKeys>& schema);
void describe(Schema<OutputKeys>& schema);
void describe(Schema<PowerKeys>& schema);
void describe(Schema<HaloKeys>& schema);
void describe(Schema<ParallelKeys>& schema);

/// Goes beside any key that names a snapshot.
template <typename Keys, typename Owner>
void addLengthUnit(Schema<Keys>& schema, std::optional<io::LengthUnit> Owner::* member)
{
    schema.add("length_unit", member, "Unit of length")
        .help("Only for a snapshot that does not state its units.")
        .advanced();
}

} // namespace trigon::nbody
