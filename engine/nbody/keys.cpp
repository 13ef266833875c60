#include "nbody/keys.hpp"

#include "core/axis_codec.hpp"

#include <algorithm>
#include <functional>

namespace trigon::nbody {
namespace {

constexpr int largestMesh = 8192;
constexpr int mostParticlesPerSide = 4096;

void checkInitial(const InitialKeys& keys)
{
    const std::initializer_list<std::pair<const char*, bool>> lattice{
        {"box", keys.box.has_value()},
        {"particles_per_side", keys.particlesPerSide.has_value()},
        {"redshift", keys.redshift.has_value()},
        {"seed", keys.seed.has_value()}};
    const std::initializer_list<std::pair<const char*, bool>> extras{
        {"table", keys.table.has_value()},
        {"f_nl", keys.fNl != 0},
        {"fixed_amplitude", keys.fixedAmplitude},
        {"invert_phases", keys.invertPhases}};
    for (const auto& group : {lattice, extras}) {
        for (const auto& [key, given] : group) {
            if (given && keys.file) {
                throw InputError(key, "applies to a generated start only. Remove it, or file.");
            }
        }
    }
    for (const auto& [key, given] : lattice) {
        if (!given && !keys.file) {
            throw InputError(key, "is required unless the run starts from a file.");
        }
    }
}

} // namespace

// The schema finds these by argument-dependent lookup, which does not see anonymous namespaces.
// NOLINTBEGIN(misc-use-anonymous-namespace)

static Choices<TableFormat> choices(TableFormat /*tag*/)
{
    return {{TableFormat::Power, "power", "Power spectrum"},
            {TableFormat::CambTransfer, "camb_transfer", "CAMB transfer function"}};
}

static Choices<Accuracy> choices(Accuracy /*tag*/)
{
    return {{Accuracy::Standard, "standard", "Standard (0.5%)"},
            {Accuracy::High, "high", "High (0.02%)"}};
}

static Choices<Assignment> choices(Assignment /*tag*/)
{
    return {{Assignment::Ngp, "ngp", "Nearest grid point"},
            {Assignment::Cic, "cic", "Cloud in cell"},
            {Assignment::Tsc, "tsc", "Triangular-shaped cloud"},
            {Assignment::Pcs, "pcs", "Piecewise cubic spline"}};
}

static Choices<Balance> choices(Balance /*tag*/)
{
    return {{Balance::Time, "time", "Measured time"}, {Balance::Count, "count", "Particle count"}};
}

// NOLINTEND(misc-use-anonymous-namespace)

void describe(Schema<Cosmology>& schema)
{
    schema.add("omega_m", &Cosmology::omegaMatter, "Matter Ωm").above(0).atMost(1).required();
    schema.add("h", &Cosmology::hubble, "Hubble constant h")
        .help("In units of 100 km/s/Mpc.")
        .above(0)
        .atMost(5);
    schema.add("omega_b", &Cosmology::omegaBaryon, "Baryons Ωb").range(0, 1);
    schema.add("n_s", &Cosmology::spectralIndex, "Spectral index").range(-3, 4);
    schema.add("sigma8", &Cosmology::sigma8, "Amplitude σ8")
        .help("Without it, a power table keeps its own amplitude.")
        .above(0);
    schema.add("w0", &Cosmology::w0, "Dark energy w0")
        .help("The equation of state is w0 + wa (1 - a).")
        .range(-3, 1);
    schema.add("wa", &Cosmology::wa, "Dark energy wa").range(-5, 5);
    schema.check([](const Cosmology& cosmology) {
        if (cosmology.omegaBaryon > cosmology.omegaMatter) {
            throw InputError("omega_b", "cannot exceed omega_m, which includes the baryons.");
        }
    });
}

void describe(Schema<InitialKeys>& schema)
{
    schema.add("box", &InitialKeys::box, "Box").unit(Unit::MpcOverH).above(0);
    schema.add("particles_per_side", &InitialKeys::particlesPerSide, "Particles per side")
        .range(2, mostParticlesPerSide);
    schema.add("redshift", &InitialKeys::redshift, "Starting redshift").range(0, 1e4);
    schema.add("seed", &InitialKeys::seed, "Seed")
        .help("A seed gives the same structures at every resolution, on every device.");
    schema.add("f_nl", &InitialKeys::fNl, "Primordial fNL")
        .help("Non-Gaussianity of the local type.");
    schema.add("order", &InitialKeys::order, "Perturbation order")
        .help("1 is Zel'dovich's approximation, 2 is 2LPT.")
        .range(1, 2)
        .advanced();
    schema.add("fixed_amplitude", &InitialKeys::fixedAmplitude, "Fixed amplitudes")
        .help("Every mode gets exactly the mean power; only phases are random.")
        .advanced();
    schema.add("invert_phases", &InitialKeys::invertPhases, "Inverted phases").advanced();
    schema.add("table", &InitialKeys::table, "Spectrum table")
        .help("From CAMB or CLASS, at redshift 0. Without it: Eisenstein and Hu's fit.")
        .advanced();
    schema.add("table_format", &InitialKeys::tableFormat, "Table format").advanced();
    schema.add("file", &InitialKeys::file, "Start from snapshot")
        .help("A GADGET or SWIFT file, in place of all the keys above.")
        .advanced();
    addLengthUnit(schema, &InitialKeys::lengthUnit);
    schema.check(checkInitial);
}

void describe(Schema<GravityKeys>& schema)
{
    schema.add("softening", &GravityKeys::softening, "Softening")
        .unit(Unit::MpcOverH)
        .help("Comoving and Plummer-equivalent. By default 1/30 of the mean spacing.")
        .atLeast(0);
    schema.add("accuracy", &GravityKeys::accuracy, "Force accuracy");
    schema.add("mesh", &GravityKeys::mesh, "Mesh cells per side")
        .help("By default about twice the particles per side.")
        .range(4, largestMesh)
        .advanced();
    schema.add("cutoff_cells", &GravityKeys::cutoffCells, "Cutoff in cells")
        .help("Beyond it the mesh carries the whole force.")
        .above(0)
        .advanced();
    schema.add("opening_angle", &GravityKeys::openingAngle, "Opening angle")
        .help("0 sums every pair within the cutoff.")
        .range(0, 2)
        .advanced();
    schema.add("group_size", &GravityKeys::groupSize, "Group size")
        .help(
            "The most particles that share one tree walk. By default 256; a GPU takes at most 128.")
        .range(1, largestGroup)
        .advanced();
}

void describe(Schema<TimeKeys>& schema)
{
    schema.add("max_dlna", &TimeKeys::longestStep, "Longest step in ln a").atLeast(1e-6).advanced();
    schema.add("eta", &TimeKeys::eta, "Substep accuracy η")
        .help("A substep is at most sqrt(2 η softening / acceleration).")
        .above(0)
        .advanced();
    schema.add("checkpoint_minutes", &TimeKeys::checkpointMinutes, "Checkpoint every")
        .unit(Unit::Minute)
        .help("A run that is stopped also saves one.")
        .atLeast(0)
        .advanced()
        .incidental();
    schema.add("resume", &TimeKeys::resume, "Resume")
        .help("Continues from RESULT.checkpoint, if there is one.")
        .advanced()
        .incidental();
}

void describe(Schema<OutputKeys>& schema)
{
    schema.add("redshifts", &OutputKeys::redshifts, "Redshifts")
        .help("Descending; the first may be the start. The run ends at the last.")
        .atLeast(-0.99)
        .required();
    schema.add("particles", &OutputKeys::particles, "Keep particles");
    schema.add("snapshots", &OutputKeys::snapshots, "Snapshot files")
        .help("RESULT.snapshot_000.hdf5 and so on, in GADGET's layout.");
    schema.check([](const OutputKeys& keys) {
        if (keys.redshifts.empty()) {
            throw InputError("redshifts", "must list at least one redshift.");
        }
        if (std::ranges::adjacent_find(keys.redshifts, std::less_equal()) != keys.redshifts.end()) {
            throw InputError("redshifts", "must be in strictly descending order.");
        }
    });
}

void describe(Schema<PowerKeys>& schema)
{
    schema.add("mesh", &PowerKeys::mesh, "Mesh cells per side").range(2, largestMesh).required();
    schema.add("k", &PowerKeys::k, "Wavenumber bins").unit(Unit::HOverMpc).required();
    schema.add("assignment", &PowerKeys::assignment, "Mass assignment").advanced();
    schema.add("interlace", &PowerKeys::interlace, "Interlace")
        .help("A second, shifted mesh cancels most of the aliasing.")
        .advanced();
    schema.add("subtract_shot_noise", &PowerKeys::subtractShotNoise, "Subtract shot noise")
        .advanced();
}

void describe(Schema<HaloKeys>& schema)
{
    schema.add("linking_length", &HaloKeys::linkingLength, "Linking length")
        .help("In units of the mean spacing.")
        .above(0);
    schema.add("min_members", &HaloKeys::minMembers, "Fewest members").atLeast(1);
    schema.add("thresholds", &HaloKeys::thresholds, "Member thresholds")
        .help("For each, the number of halos at least that large and their share of all mass.")
        .atLeast(0)
        .advanced();
}

void describe(Schema<ParallelKeys>& schema)
{
    schema.add("balance", &ParallelKeys::balance, "Balance by")
        .help("What the domains of MPI ranks are made to share evenly.")
        .advanced()
        .incidental();
    schema.add("relay_groups", &ParallelKeys::relayGroups, "Relay groups")
        .help("Groups of ranks that each sum a partial mesh. By default the fewest in which no "
              "group has more ranks than the mesh has planes.")
        .atLeast(1)
        .advanced()
        .incidental();
}

} // namespace trigon::nbody
