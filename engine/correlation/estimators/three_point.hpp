#pragma once

#include "correlation/estimators/estimators.hpp"
#include "correlation/estimators/xi_curve.hpp"
#include "correlation/job.hpp"

namespace trigon::correlation {

/// The `pairs` job that a triplets job also does: that of `xi_r`, or in a box without randoms,
/// where zeta needs xi, one with bins of its own.
std::optional<PairsJob> companionPairs(const TripletsJob& job);

/// zeta, and as far as the job allows xi, Q, Q_binned and analytic_rrr.
class ThreePointEstimators {
public:
    /// `pairSums` holds the finished terms of `companionPairs`, if there is such a job.
    ThreePointEstimators(const TripletsJob& job, const Frame& pairSums, const Sink& sink);

    Frame operator()(const NormalisedTerms& terms) const;

private:
    [[nodiscard]] std::vector<TwoPointPart> meansOfSample(const XiCurve& xi) const;

    TriangleBinning binning_;
    Array::Shape shape_;
    std::optional<PairsJob> pairs_;
    std::vector<double> analyticRrr_;
    std::vector<TwoPointPart> means_;
    /// A jackknife sample's means are `means_` plus the change that these few triangles see.
    std::vector<std::vector<WeightedTriangle>> fewTriangles_;
    std::vector<TwoPointPart> roughMeans_;
};

} // namespace trigon::correlation
