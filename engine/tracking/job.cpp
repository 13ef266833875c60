#include "tracking/job.hpp"

#include <fmt/format.h>

#include <set>

namespace trigon::tracking {
namespace {

template <typename Pair>
void requireDistinct(const std::vector<Pair>& pairs, const std::string& key)
{
    std::set<Pair> seen;
    for (const Pair& pair : pairs) {
        if (!seen.insert(pair).second) {
            throw InputError(key, fmt::format("lists [{}, {}] twice.", pair[0], pair[1]));
        }
    }
    if (pairs.empty()) {
        throw InputError(key, "must not be empty.");
    }
}

void checkLayers(const SeedingJob& job)
{
    requireDistinct(job.layerPairs, "layer_pairs");
    requireDistinct(job.layers, "layers");
    for (const auto& [inner, outer] : job.layerPairs) {
        if (inner >= outer) {
            throw InputError("layer_pairs",
                             fmt::format("[{}, {}] must name the inner layer first, and the outer "
                                         "one must have the higher number.",
                                         inner, outer));
        }
    }
    if (LayerGraph(job.layerPairs).size() > LayerGraph::mostLayers) {
        throw InputError("layer_pairs",
                         fmt::format("may name {} layers at most.", LayerGraph::mostLayers));
    }
}

void checkOrigin(const SeedingJob& job)
{
    if (!job.data && !job.generate) {
        throw InputError("data", "is required: give a file of hits, or [generate] events.");
    }
    if (job.data && job.generate) {
        throw InputError("generate", "makes its own hits, so it cannot go with [data].");
    }
    if (job.generate && job.truth) {
        throw InputError("truth", "belongs to a file of hits. Generated events bring their own.");
    }
}

} // namespace

Limits SeedingJob::limits() const
{
    const double bending = bendingPerTesla * field;
    return {.ptMin = cuts.ptMin,
            .z0 = cuts.z0Max,
            .theta = cuts.thetaMax,
            .doubletCurvature = bending / cuts.ptMin,
            .linkCurvature = bending / cuts.tripletPtMin,
            .innerMiss = cuts.dcaMaxInner,
            .outerMiss = cuts.dcaMaxOuter};
}

Choices<HitFormat> choices(HitFormat /*tag*/)
{
    return {{HitFormat::Table, "table", "Table"}, {HitFormat::TrackMl, "trackml", "TrackML"}};
}

Choices<Output> choices(Output /*tag*/)
{
    return {{Output::Full, "full", "Full"}, {Output::Summary, "summary", "Summary"}};
}

void describe(Schema<Cuts>& schema)
{
    schema.add("pt_min", &Cuts::ptMin, "Doublet pt")
        .unit(Unit::GigaElectronVolt)
        .above(0)
        .help("The least transverse momentum of the circle through the beam and both hits. The "
              "number of doublets grows as its inverse.");
    schema.add("z0_max", &Cuts::z0Max, "Doublet z₀")
        .unit(Unit::Millimetre)
        .above(0)
        .help("How far from the origin a doublet's line in r-z may meet the beam.");
    schema.add("theta_max", &Cuts::thetaMax, "Link alignment")
        .above(0)
        .help("How far the middle hit of a link may lie off the line through the others in r-z: "
              "that distance times pt_min, over their distance in r.");
    schema.add("triplet_pt_min", &Cuts::tripletPtMin, "Link pt")
        .unit(Unit::GigaElectronVolt)
        .above(0)
        .help("The least transverse momentum of the circle through a link's three hits.");
    schema.add("dca_max_inner", &Cuts::dcaMaxInner, "Miss, inner")
        .unit(Unit::Millimetre)
        .above(0)
        .help("How far that circle may miss the beam, if the link starts on layer 0.");
    schema.add("dca_max_outer", &Cuts::dcaMaxOuter, "Miss, outer")
        .unit(Unit::Millimetre)
        .above(0)
        .help("The same if it starts on another layer.");
}

void describe(Schema<Generation>& schema)
{
    schema.add("events", &Generation::events, "Events").atLeast(0);
    schema.add("pileup", &Generation::pileup, "Pile-up")
        .range(0, 10'000)
        .help("The mean number of collisions in an event, besides the first.");
    schema.add("seed", &Generation::seed, "Seed");
}

void describe(Schema<TruthFile>& schema)
{
    schema.add("file", &TruthFile::files, "File")
        .orSingle()
        .required()
        .help("TrackML's truth, joined to the hits on hit_id.");
    schema.add("columns", &TruthFile::columns, "Columns")
        .advanced()
        .help("Other names for hit_id, particle_id, tpx and tpy.");
}

void describe(Schema<SeedingJob>& schema)
{
    using Keys = SeedingJob;
    schema.add("field", &Keys::field, "Magnetic field").unit(Unit::Tesla).above(0).help("Along z.");
    schema.add("generate", &Keys::generate, "Generated events")
        .help("Collisions in a barrel of four layers, in place of a file.");
    schema.add("cuts", &Keys::cuts, "Cuts");
    schema.add("data", &Keys::data, "Hits from a file")
        .help("In mm. A table has the columns x, y, z and layer, and perhaps event, particle and "
              "pt. TrackML has hit_id, x, y, z, volume_id and layer_id.");
    schema.add("format", &Keys::format, "Format of the hits").group("Layers and output");
    schema.add("layer_pairs", &Keys::layerPairs, "Layer pairs")
        .group("Layers and output")
        .range(0, LayerGraph::highestLayer)
        .help("The layers between which doublets are sought, inner first.");
    schema.add("layers", &Keys::layers, "TrackML layers")
        .group("Layers and output")
        .help("The volume_id and layer_id of layer 0, 1 and so on. Only for TrackML files.");
    schema.add("truth_pt_min", &Keys::truthPtMin, "Efficiency above")
        .group("Layers and output")
        .unit(Unit::GigaElectronVolt)
        .atLeast(0)
        .help("Only particles with this much transverse momentum count as reconstructable.");
    schema.add("output", &Keys::output, "Output")
        .group("Layers and output")
        .help("A summary leaves out the lists of doublets, quadruplets and generated hits.");
    schema.add("workers", &Keys::workers, "Workers")
        .group("Layers and output")
        .range(0, 1024)
        .advanced()
        .incidental()
        .help("Threads or CUDA streams; 0 chooses. The result does not depend on it.");
    schema.add("truth", &Keys::truth, "Truth").when("format", {"trackml"});
    schema.check(checkLayers);
    schema.check(checkOrigin);
}

const JobKind& seedingKind()
{
    static const JobKind kind =
        declareJob<SeedingJob>("seeding", "Track seeds of four hits, by cellular automaton", R"(
[generate]
events = 10
pileup = 35.0
)");
    return kind;
}

} // namespace trigon::tracking
