#include "correlation/estimators/three_point.hpp"

#include "correlation/counting/census.hpp"
#include "correlation/estimators/two_point.hpp"

#include <numbers>

namespace trigon::correlation {
namespace {

/// The entries in each bin for one triple of uniform points. Three labelled points have the sides
/// a, b, c with density 8 pi^2 a b c / V^2, and every mode meets a set of sides in 6 labellings.
std::vector<double> analyticRrr(const TriangleBinning& binning, const std::array<double, 3>& box)
{
    // The integrands are polynomials of degree 7 at most, but for the sine in `Sqt`.
    const int order = binning.mode == TripletMode::Sqt && binning.axes[2].size() < 30 ? 8 : 4;
    const double volume = box[0] * box[1] * box[2];
    std::vector<double> shares(binning.size());
#pragma omp parallel for schedule(dynamic, 16)
    for (std::size_t index = 0; index < shares.size(); ++index) {
        for (const WeightedTriangle& triangle : binning.quadrature(binning.binAt(index), order)) {
            shares[index] +=
                48 * std::numbers::pi * std::numbers::pi * triangle.weight / (volume * volume);
        }
    }
    return shares;
}

} // namespace

std::optional<PairsJob> companionPairs(const TripletsJob& job)
{
    constexpr int ownBins = 100;
    const double reach = job.binning().reach();
    if (!job.bins.xiR && (job.randoms || !job.box || reach <= 0)) {
        return std::nullopt;
    }
    PairsJob pairs;
    static_cast<CountingJob&>(pairs) = job;
    pairs.bins.r = job.bins.xiR ? *job.bins.xiR : Axis::linear(0, reach, ownBins);
    return pairs;
}

ThreePointEstimators::ThreePointEstimators(const TripletsJob& job, const Frame& pairSums,
                                           const Sink& sink)
    : binning_(job.binning()), shape_(shapeOf(job.axes())), pairs_(companionPairs(job))
{
    if (!pairs_) {
        return;
    }
    const XiCurve xi(pairs_->bins.r,
                     twoPointEstimators(*pairs_, NormalisedTerms(pairSums)).at("xi").toDoubles());
    // Refining further than the noise in the job's own fine bins of xi would gain nothing.
    means_ = binMeans(binning_, xi, job.bins.xiR ? 2e8 : 1e7, sink);
    if (!job.randoms) {
        analyticRrr_ = analyticRrr(binning_, *job.box);
    }
    for (std::size_t index = 0; job.jackknife && index < binning_.size(); ++index) {
        roughMeans_.push_back(
            xi.meanOver(fewTriangles_.emplace_back(binning_.quadrature(binning_.binAt(index), 3))));
    }
}

Frame ThreePointEstimators::operator()(const NormalisedTerms& terms) const
{
    std::vector<double> zeta;
    Frame frame;
    if (terms.has("RRR")) {
        zeta = terms.combine({{1, "DDD"}, {-3, "DDR"}, {3, "DRR"}, {-1, "RRR"}});
    } else if (!analyticRrr_.empty()) {
        zeta = terms["DDD"];
        for (std::size_t i = 0; i < zeta.size(); ++i) {
            zeta[i] = ratio(zeta[i], analyticRrr_[i]) - 1 - means_[i].sum;
        }
        frame.put("analytic_rrr", {analyticRrr_, shape_, ""});
    } else {
        return frame;
    }
    frame.put("zeta", {zeta, shape_, ""});
    if (!pairs_) {
        return frame;
    }

    frame.merge(twoPointEstimators(*pairs_, terms));
    const XiCurve xi(pairs_->bins.r, frame.at("xi").toDoubles());
    const std::vector<TwoPointPart> means = terms.isJackknifeSample() ? meansOfSample(xi) : means_;
    std::vector<double> central;
    std::vector<double> binned;
    for (std::size_t i = 0; i < zeta.size(); ++i) {
        const Sides sides = binning_.centralSides(binning_.binAt(i));
        central.push_back(xi.covers(sides) ? ratio(zeta[i], xi.partOf(sides).products)
                                           : notANumber);
        binned.push_back(ratio(zeta[i], means[i].products));
    }
    frame.put("Q", {std::move(central), shape_, ""});
    frame.put("Q_binned", {std::move(binned), shape_, ""});
    return frame;
}

std::vector<TwoPointPart> ThreePointEstimators::meansOfSample(const XiCurve& xi) const
{
    std::vector<TwoPointPart> means = means_;
#pragma omp parallel for schedule(dynamic, 64)
    for (std::size_t i = 0; i < means.size(); ++i) {
        means[i].products += xi.meanOver(fewTriangles_[i]).products - roughMeans_[i].products;
    }
    return means;
}

} // namespace trigon::correlation
