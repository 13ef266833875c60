#include "core/axis_codec.hpp"
#include "correlation/job.hpp"
#include "correlation/job_checks.hpp"

#include <fmt/format.h>

namespace trigon::correlation {

Choices<PairMode> choices(PairMode /*tag*/)
{
    return {{PairMode::R, "r", "Separation r"},
            {PairMode::RMu, "r_mu", "(r, μ)"},
            {PairMode::RpPi, "rp_pi", "(rp, π)"},
            {PairMode::Theta, "theta", "Angle θ on the sky"}};
}

Choices<TripletMode> choices(TripletMode /*tag*/)
{
    return {{TripletMode::Sqt, "sqt", "(s, q, θ)"},
            {TripletMode::Sides, "sides", "Sides (r1, r2, r3)"},
            {TripletMode::Ruv, "ruv", "(r, u, v)"}};
}

Choices<LineOfSight> choices(LineOfSight /*tag*/)
{
    return {{LineOfSight::Z, "z", "The z axis"},
            {LineOfSight::Midpoint, "midpoint", "To the pair's midpoint"}};
}

Choices<Algorithm> choices(Algorithm /*tag*/)
{
    return {{Algorithm::Auto, "auto", "The faster one"},
            {Algorithm::Direct, "direct", "Direct"},
            {Algorithm::Bits, "bits", "Bit matrices"}};
}

// NOLINTBEGIN(misc-use-internal-linkage): found by argument-dependent lookup from `Schema`.
void describe(Schema<Cosmology>& schema)
{
    schema.add("omega_m", &Cosmology::omegaM, "Matter density Ωm")
        .required()
        .range(0, 1)
        .help("Turns redshifts into distances in a flat universe.");
}

template <typename Bins>
FieldBuilder addAxis(Schema<Bins>& schema, const char* key, Axis Bins::* member, const char* label,
                     Unit unit)
{
    return schema.add(key, member, label).unit(unit).required();
}

void describe(Schema<PairsJob::Bins>& schema)
{
    using Bins = PairsJob::Bins;
    addAxis(schema, "r", &Bins::r, "Separation r", Unit::MpcOverH).when("mode", {"r", "r_mu"});
    addAxis(schema, "mu", &Bins::mu, "Cosine μ to the line of sight", Unit::None)
        .when("mode", {"r_mu"});
    addAxis(schema, "rp", &Bins::rp, "Separation rp across the line of sight", Unit::MpcOverH)
        .when("mode", {"rp_pi"});
    addAxis(schema, "pi", &Bins::pi, "Separation π along the line of sight", Unit::MpcOverH)
        .when("mode", {"rp_pi"});
    addAxis(schema, "theta", &Bins::theta, "Angle θ", Unit::Degree).when("mode", {"theta"});
}

void describe(Schema<TripletsJob::Bins>& schema)
{
    using Bins = TripletsJob::Bins;
    const char* const steep = "Run time grows roughly as the sixth power of its top.";
    addAxis(schema, "s", &Bins::s, "Shorter side s", Unit::MpcOverH)
        .when("mode", {"sqt"})
        .help(steep);
    addAxis(schema, "q", &Bins::q, "Ratio q of the sides", Unit::None)
        .when("mode", {"sqt"})
        .help("The longer side at a vertex over the shorter one, so never below 1.");
    addAxis(schema, "theta", &Bins::theta, "Angle θ between them", Unit::Degree)
        .when("mode", {"sqt"});
    addAxis(schema, "r1", &Bins::r1, "Shortest side r1", Unit::MpcOverH).when("mode", {"sides"});
    addAxis(schema, "r2", &Bins::r2, "Middle side r2", Unit::MpcOverH).when("mode", {"sides"});
    addAxis(schema, "r3", &Bins::r3, "Longest side r3", Unit::MpcOverH)
        .when("mode", {"sides"})
        .help("Counting is fastest if the three axes are the same.");
    addAxis(schema, "r", &Bins::r, "Middle side r", Unit::MpcOverH)
        .when("mode", {"ruv"})
        .help(steep);
    addAxis(schema, "u", &Bins::u, "Ratio u = r1 / r2", Unit::None).when("mode", {"ruv"});
    addAxis(schema, "v", &Bins::v, "Elongation v = (r3 − r2) / r1", Unit::None)
        .when("mode", {"ruv"});
    schema.add("xi_r", &Bins::xiR, "ξ(r), for reduced Q")
        .unit(Unit::MpcOverH)
        .help("Also counts pairs in these bins. They should span all sides of the triangles.");
}

void describe(Schema<MultipolesJob::Bins>& schema)
{
    addAxis(schema, "r", &MultipolesJob::Bins::r, "Distance r from the centre", Unit::MpcOverH);
}
// NOLINTEND(misc-use-internal-linkage)

namespace {

template <typename AnyJob>
void describeCatalogs(Schema<AnyJob>& schema)
{
    schema.add("box", &CatalogJob::box, "Periodic box")
        .unit(Unit::MpcOverH)
        .orSingle()
        .above(0)
        .help("One side, or three. Leave it out for a survey.");
    schema.add("data", &CatalogJob::data, "Data").required();
    schema.add("randoms", &CatalogJob::randoms, "Randoms")
        .help("Unclustered points that fill the same volume as the data.");
    schema.add("cosmology", &CatalogJob::cosmology, "Cosmology")
        .help("Needed for catalogs with redshifts.");
    schema.add("within", &CatalogJob::within, "Selection")
        .help("Uses only those points of every catalog that lie in a box, from min to max, or in "
              "a ball, of this centre and radius.");
}

template <typename AnyJob>
void describeRunning(Schema<AnyJob>& schema)
{
    if constexpr (std::is_base_of_v<CountingJob, AnyJob>) {
        schema.add("jackknife", &CountingJob::jackknife, "Jackknife regions")
            .range(2, 10000)
            .help("Gives errors and a covariance. Needs randoms.");
        schema.add("algorithm", &CountingJob::algorithm, "Algorithm")
            .advanced()
            .help("Bit matrices serve unweighted triplets in mode sides. The counts are the same.");
        schema.add("slop", &CountingJob::slop, "Slop")
            .atLeast(0)
            .advanced()
            .help(
                "Lets a triangle be binned as if off by this share of a bin's width; 0 is exact.");
    }
    schema.add("part", &CatalogJob::part, "Part k of n")
        .atLeast(0)
        .advanced()
        .help("Counts one of n slabs, numbered from 0. `trigon-engine merge` joins them.");
    schema.add("checkpoint_minutes", &CatalogJob::checkpointMinutes, "Checkpoint every")
        .unit(Unit::Minute)
        .atLeast(0)
        .advanced()
        .incidental();
    schema.add("resume", &CatalogJob::resume, "Resume")
        .advanced()
        .incidental()
        .help("Continues from the result's checkpoint, if there is one.");
}

constexpr std::string_view starterCatalog = R"(
box = 250.0
[data]
generate = "cosmic_web"
count = 20000
[randoms]
count = 20000
seed = 2
[bins]
)";

} // namespace

void describe(Schema<PairsJob>& schema)
{
    schema.add("mode", &PairsJob::mode, "Binned by").required();
    describeCatalogs(schema);
    schema.add("data2", &PairsJob::data2, "Second data").advanced().help("For cross pairs.");
    schema.add("randoms2", &PairsJob::randoms2, "Second randoms").advanced();
    schema.add("bins", &PairsJob::bins, "Bins").required();
    schema.add("ells", &PairsJob::ells, "Multipoles ℓ of ξ")
        .range(0, 64)
        .when("mode", {"r_mu"})
        .help("Even orders, such as [0, 2, 4].");
    schema.add("los", &PairsJob::los, "Line of sight")
        .advanced()
        .help("The z axis in a box, otherwise the midpoint.");
    describeRunning(schema);
    schema.check(checkPairs);
}

void describe(Schema<TripletsJob>& schema)
{
    schema.add("mode", &TripletsJob::mode, "Triangle shape").required();
    describeCatalogs(schema);
    schema.add("bins", &TripletsJob::bins, "Bins").required();
    describeRunning(schema);
    schema.check(checkTriplets);
}

void describe(Schema<MultipolesJob>& schema)
{
    schema.add("ell_max", &MultipolesJob::ellMax, "Highest order ℓ").required().range(0, 20);
    describeCatalogs(schema);
    schema.add("bins", &MultipolesJob::bins, "Bins").required();
    describeRunning(schema);
    schema.check(checkMultipoles);
}

const JobKind& pairsKind()
{
    static const JobKind kind = declareJob<PairsJob>(
        "pairs", "Pair counts and the two-point correlation function ξ.",
        fmt::format("mode = 'r'{}r = {{ min = 1.0, max = 60.0, count = 20, scale = 'log' }}",
                    starterCatalog));
    return kind;
}

const JobKind& tripletsKind()
{
    static const JobKind kind = declareJob<TripletsJob>(
        "triplets", "Triangle counts, the three-point correlation function ζ and reduced Q.",
        fmt::format("mode = 'sqt'{}{}", starterCatalog,
                    "s = { min = 4.0, max = 16.0, count = 6 }\n"
                    "q = { min = 1.0, max = 3.0, count = 5 }\n"
                    "theta = { min = 0.0, max = 180.0, count = 18 }\n"
                    "xi_r = { min = 0.0, max = 66.0, count = 33 }"));
    return kind;
}

const JobKind& multipolesKind()
{
    static const JobKind kind = declareJob<MultipolesJob>(
        "multipoles", "Legendre multipoles of the three-point function, with edge correction.",
        fmt::format("ell_max = 6{}r = {{ min = 4.0, max = 36.0, count = 8 }}", starterCatalog));
    return kind;
}

PairsJob readPairs(const Job& job)
{
    return job.read<PairsJob>();
}

TripletsJob readTriplets(const Job& job)
{
    return job.read<TripletsJob>();
}

MultipolesJob readMultipoles(const Job& job)
{
    return job.read<MultipolesJob>();
}

} // namespace trigon::correlation
