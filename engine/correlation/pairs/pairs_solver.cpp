#include "correlation/pairs/pairs_solver.hpp"

#include "core/ranks.hpp"
#include "correlation/catalog_view.hpp"
#include "correlation/counting/trial.hpp"
#include "correlation/estimators/two_point.hpp"
#include "correlation/pairs/pair_binning.hpp"
#include "correlation/questions.hpp"
#include "correlation/solvers.hpp"
#include "device/gpu.hpp"

#include <fmt/format.h>

namespace trigon::correlation {
namespace {

PairBinning binningOf(const PairsJob& job)
{
    const std::vector<NamedAxis> axes = job.axes();
    const bool midpoint = job.lineOfSight() == LineOfSight::Midpoint;
    switch (job.mode) {
    case PairMode::RMu:
        return PairBinning::withCosine(axes[0].axis, axes[1].axis, midpoint);
    case PairMode::RpPi:
        return PairBinning::projected(axes[0].axis, axes[1].axis, midpoint);
    case PairMode::Theta:
        return PairBinning::byAngle(axes[0].axis);
    case PairMode::R:
        break;
    }
    return PairBinning::byDistance(axes[0].axis);
}

void solve(const Job& accepted, Context& context)
{
    const PairsJob job = readPairs(accepted);
    const Sample sample(job, context);
    checkSample(sample, context.sink());
    if (job.algorithm == Algorithm::Bits) {
        context.sink().log(
            R"(The algorithm "bits" runs as "direct", because this job counts pairs.)");
    }
    const Census census = pairCensus(job, context.device());
    const TermSums sums(census, sample);
    const auto picture = [&](const Tally& tally) {
        Frame frame = sums(tally);
        completePairs(job, frame, tally.shares.empty());
        return frame;
    };
    const Tally tally = PassRunner(job, context).run(census, sample, picture);
    if (!context.ranks().leads()) {
        return;
    }
    Frame result = picture(tally);
    result.attributes.set("slop", job.slop);
    context.write(result);
}

Estimate estimate(const Job& accepted, Context& context)
{
    const PairsJob job = readPairs(accepted);
    const Census census = pairCensus(job, context.device());
    return estimateSeries(
        Sample(job, context), 2, [&](const Sample& sample) { return seriesOf(census, sample); },
        context);
}

Frame showCatalogs(const Job& accepted, const Value& arguments, Context& context)
{
    return viewCatalogs(Sample(readPairs(accepted), context), arguments);
}

} // namespace

Census pairCensus(const PairsJob& job, Device device)
{
    const PairBinning binning = binningOf(job);
    const auto makeCounter = [=](const Pass& pass, const Sink& sink) {
        if constexpr (withCuda) {
            if (device == Device::Cuda) {
                return countPairsOnGpu(pass, binning);
            }
        }
        return countPairsOnCpu(pass, binning, sink);
    };
    return {"pairs",
            pairTerms(job.randoms.has_value(), job.data2.has_value()),
            shapeOf(job.axes()),
            binning.rule({}).radius,
            fmt::format("pairs|{}|{}", choiceName(job.lineOfSight()), describeAxes(job.axes())),
            makeCounter};
}

void completePairs(const PairsJob& job, Frame& sums, bool finished)
{
    addEdges(sums, job.axes());
    if (!job.part) {
        addEstimators(
            sums, [&](const NormalisedTerms& terms) { return twoPointEstimators(job, terms); },
            "xi", finished);
    }
}

const Solver& pairsSolver()
{
    static const Solver solver{&pairsKind(),
                               solve,
                               estimate,
                               {{std::string(questions::catalog), showCatalogs},
                                {std::string(selectQuestion), selectInCatalog}},
                               true};
    return solver;
}

} // namespace trigon::correlation
