#include "correlation/job.hpp"

#include "core/axis_codec.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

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

/// `side` is the box side against which the bins' `reach` is held.
void checkReach(const std::string& what, double reach, double side)
{
    if (reach > side / 2) {
        throw InputError("box", fmt::format("the bins reach {:.6g} ({}), more than half of the box "
                                            "side {:.6g}. Narrow the bins or enlarge the box.",
                                            reach, what, side));
    }
}

void checkReach(const CatalogJob& job, const std::string& what, double reach)
{
    if (job.box) {
        checkReach(what, reach, std::ranges::min(*job.box));
    }
}

void checkCatalogs(const CatalogJob& job)
{
    if (job.part && (*job.part)[0] >= (*job.part)[1]) {
        throw InputError("part", "is [k, n] with k from 0 to n - 1.");
    }
    if (job.within && job.box && !job.randoms) {
        throw InputError("within", "needs randoms, since the points no longer fill the periodic "
                                   "box. Add a [randoms] table.");
    }
    if (job.data.split != 1) {
        throw InputError("data.split", "only randoms can be split.");
    }
}

void checkCounting(const CountingJob& job, const std::vector<NamedAxis>& axes)
{
    checkCatalogs(job);
    if (job.jackknife && !job.randoms) {
        throw InputError("jackknife", "needs randoms. Add a [randoms] table.");
    }
    double cells = 1;
    std::vector<std::string> sizes;
    for (const NamedAxis& named : axes) {
        cells *= named.axis.size() + 2;
        sizes.push_back(std::to_string(named.axis.size()));
    }
    // Counts and weights of up to four terms: while counting, summed, and as written.
    const double terms = job.randoms ? 4 : 1;
    const double planes = job.jackknife ? 2 * *job.jackknife : 1;
    const std::string histogram = fmt::format("A histogram of {} bins", join(sizes, " × "));
    try {
        requireMemory(3 * 16 * terms * planes * cells, histogram, "Use fewer bins.");
    } catch (const InputError& error) {
        throw error.under("bins");
    }
    if (terms * cells > 2e9) {
        throw InputError("bins", histogram + " is too large: all terms together may have 2e9.");
    }
}

void checkPairs(const PairsJob& job)
{
    checkCounting(job, job.axes());
    if (job.randoms2 && !job.data2) {
        throw InputError("randoms2", "needs [data2].");
    }
    if (job.data2 && job.randoms.has_value() != job.randoms2.has_value()) {
        throw InputError(
            job.randoms ? "randoms2" : "randoms",
            "is required: cross pairs take both [randoms] and [randoms2], or neither.");
    }
    if (std::ranges::any_of(job.ells, [](int ell) { return ell % 2 != 0; })) {
        throw InputError("ells", "must all be even, since μ has no sign.");
    }
    if (!job.ells.empty() && (job.bins.mu.min() != 0 || job.bins.mu.max() != 1)) {
        throw InputError("ells", "need the axis bins.mu to span 0 to 1.");
    }
    if (!job.box) {
        return;
    }
    if (job.mode == PairMode::Theta) {
        throw InputError("box", "cannot go with mode \"theta\", whose input is sky positions.");
    }
    if (job.los == LineOfSight::Midpoint) {
        throw InputError("los", "must be \"z\" in a periodic box.");
    }
    if (job.mode == PairMode::RpPi) {
        checkReach("the top of rp", job.bins.rp.max(), std::min((*job.box)[0], (*job.box)[1]));
        checkReach("the top of pi", job.bins.pi.max(), (*job.box)[2]);
    } else {
        checkReach(job, "the top of r", job.bins.r.max());
    }
}

void checkTriplets(const TripletsJob& job)
{
    checkCounting(job, job.axes());
    checkReach(job, "their longest side", job.binning().reach());
    if (job.bins.xiR) {
        if (!job.randoms && !job.box) {
            throw InputError("bins.xi_r", "needs randoms or a periodic box.");
        }
        checkReach(job, "the top of xi_r", job.bins.xiR->max());
    }
}

void checkMultipoles(const MultipolesJob& job)
{
    checkCatalogs(job);
    checkReach(job, "the top of r", job.bins.r.max());
    const double bins = job.bins.r.size();
    requireMemory(64 * bins * bins * (job.ellMax + 1),
                  fmt::format("The multipoles of {} bins", bins), "Use fewer bins.");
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

std::optional<Vec3d> CatalogJob::period() const
{
    return box ? std::optional(Vec3d{(*box)[0], (*box)[1], (*box)[2]}) : std::nullopt;
}

LineOfSight PairsJob::lineOfSight() const
{
    return los.value_or(box ? LineOfSight::Z : LineOfSight::Midpoint);
}

std::vector<NamedAxis> PairsJob::axes() const
{
    switch (mode) {
    case PairMode::RMu:
        return {{"r", Unit::MpcOverH, bins.r}, {"mu", Unit::None, bins.mu.closedAt(1)}};
    case PairMode::RpPi:
        return {{"rp", Unit::MpcOverH, bins.rp}, {"pi", Unit::MpcOverH, bins.pi}};
    case PairMode::Theta:
        return {{"theta", Unit::Degree, bins.theta.closedAt(180)}};
    case PairMode::R:
        break;
    }
    return {{"r", Unit::MpcOverH, bins.r}};
}

std::vector<NamedAxis> TripletsJob::axes() const
{
    switch (mode) {
    case TripletMode::Sides:
        return {{"r1", Unit::MpcOverH, bins.r1},
                {"r2", Unit::MpcOverH, bins.r2},
                {"r3", Unit::MpcOverH, bins.r3}};
    case TripletMode::Ruv:
        return {{"r", Unit::MpcOverH, bins.r},
                {"u", Unit::None, bins.u.closedAt(1)},
                {"v", Unit::None, bins.v.closedAt(1)}};
    case TripletMode::Sqt:
        break;
    }
    return {{"s", Unit::MpcOverH, bins.s},
            {"q", Unit::None, bins.q},
            {"theta", Unit::Degree, bins.theta.closedAt(180)}};
}

TriangleBinning TripletsJob::binning() const
{
    const std::vector<NamedAxis> named = axes();
    return {mode, {named[0].axis, named[1].axis, named[2].axis}};
}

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
