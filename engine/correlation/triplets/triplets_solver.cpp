#include "correlation/triplets/triplets_solver.hpp"

#include "core/ranks.hpp"
#include "correlation/catalog_view.hpp"
#include "correlation/counting/trial.hpp"
#include "correlation/estimators/three_point.hpp"
#include "correlation/pairs/pairs_solver.hpp"
#include "correlation/questions.hpp"
#include "correlation/solvers.hpp"
#include "correlation/triplets/triangle_sampler.hpp"
#include "correlation/triplets/triplet_paths.hpp"

#include <fmt/format.h>

namespace trigon::correlation {
namespace {

Census tripletCensus(const TripletsJob& job, TripletPaths& paths)
{
    return {"triangles",
            tripletTerms(job.randoms.has_value()),
            shapeOf(job.axes()),
            job.binning().reach(),
            fmt::format("triplets|{}|{}", job.slop, describeAxes(job.axes())),
            [&paths](const Pass& pass, Sink& sink) { return paths.counterFor(pass, sink); }};
}

/// Makes frames and the result from the triangles' sums, once the pairs are counted.
class Completion {
public:
    Completion(const TripletsJob& job, Frame pairSums, const Sink& sink)
        : fixed_(std::move(pairSums))
    {
        addEdges(fixed_, job.axes());
        if (const auto pairs = companionPairs(job)) {
            addEdges(fixed_, {{"xi_r", Unit::MpcOverH, pairs->bins.r}});
        }
        fixed_.attributes.set("slop", job.slop);
        if (!job.part) {
            estimators_.emplace(job, fixed_, sink);
        }
    }

    Frame operator()(Frame sums, bool finished) const
    {
        sums.merge(fixed_);
        if (estimators_) {
            addEstimators(sums, std::cref(*estimators_), "zeta", finished);
        }
        return sums;
    }

private:
    Frame fixed_;
    std::optional<ThreePointEstimators> estimators_;
};

void warnIfXiFallsShort(const TripletsJob& job, Sink& sink)
{
    const double reach = job.binning().reach();
    if (job.bins.xiR && job.bins.xiR->max() < 0.9 * reach) {
        sink.warning(fmt::format(
            "xi_r ends at {:.4g}, but sides reach {:.4g}. Beyond its end Q is NaN, "
            "and {} ξ as constant.",
            job.bins.xiR->max(), reach, job.randoms ? "Q_binned takes" : "ζ and Q_binned take"));
    }
}

void solve(const Job& accepted, Context& context)
{
    const TripletsJob job = readTriplets(accepted);
    const Sample sample(job, job.jackknife.value_or(0), context);
    checkSample(sample, context.sink());
    warnIfXiFallsShort(job, context.sink());
    PassRunner runner(job, context);

    Frame pairSums;
    if (const auto pairs = companionPairs(job)) {
        const Census census = pairCensus(*pairs, context.device());
        pairSums = TermSums(census, sample)(runner.run(census, sample, {}));
    }

    TripletPaths paths(job, context.device());
    const Census census = tripletCensus(job, paths);
    if (!context.ranks().leads()) {
        runner.run(census, sample, {});
        return;
    }
    const Completion complete(job, std::move(pairSums), context.sink());
    const TermSums sums(census, sample);
    const auto picture = [&](const Tally& tally) {
        return complete(sums(tally), tally.shares.empty());
    };
    Frame result = picture(runner.run(census, sample, picture));
    result.attributes.set("algorithm", paths.algorithmUsed());
    context.write(result);
}

Estimate estimate(const Job& accepted, Context& context)
{
    const TripletsJob job = readTriplets(accepted);
    const Sample sample(job, job.jackknife.value_or(0), context);
    const auto costOf = [&](const Census& census, int order) {
        return estimateSeries(
            sample, order, [&](const Sample& tried) { return seriesOf(census, tried); }, context);
    };
    TripletPaths paths(job, context.device());
    Estimate cost = costOf(tripletCensus(job, paths), 3);
    if (const auto pairs = companionPairs(job)) {
        const Estimate more = costOf(pairCensus(*pairs, context.device()), 2);
        cost.fewestSeconds += more.fewestSeconds;
        cost.mostSeconds += more.mostSeconds;
    }
    return cost;
}

Frame showCatalogs(const Job& accepted, const Value& arguments, Context& context)
{
    return viewCatalogs(Sample(readTriplets(accepted), 0, context), arguments);
}

Frame showTriangles(const Job& accepted, const Value& arguments, Context& context)
{
    constexpr double usualCount = 50;
    TripletsJob job = readTriplets(accepted);
    job.randoms.reset();
    const TriangleBinning binning = job.binning();
    TriangleBin bin{};
    for (std::size_t axis = 0; axis < bin.size(); ++axis) {
        bin.at(axis) = static_cast<int>(arguments["bin"].list().at(axis).integer());
        if (bin.at(axis) < 0 || bin.at(axis) >= binning.axes.at(axis).size()) {
            throw InputError("The histogram has no such bin.");
        }
    }
    const auto count = static_cast<std::size_t>(arguments["count"].numberOr(usualCount));
    const Sample sample(job, 0, context);
    Frame frame;
    frame.put("triangles",
              sampleTriangles(*sample[Role::Data], sample.space(), binning, bin, count, context));
    return frame;
}

} // namespace

void completeTriplets(const TripletsJob& job, Frame& sums)
{
    sums = Completion(job, sums, Sink())({}, true);
}

const Solver& tripletsSolver()
{
    static const Solver solver{&tripletsKind(),
                               solve,
                               estimate,
                               {{std::string(questions::catalog), showCatalogs},
                                {std::string(selectQuestion), selectInCatalog},
                                {std::string(questions::sampleTriangles), showTriangles}},
                               true};
    return solver;
}

} // namespace trigon::correlation
