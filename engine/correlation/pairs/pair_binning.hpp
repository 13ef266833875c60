#pragma once

#include "core/axis.hpp"
#include "core/sink.hpp"
#include "correlation/counting/counter.hpp"
#include "correlation/pairs/pair_rule.hpp"

#include <memory>

namespace trigon::correlation {

/// The axes of a pair count, as kernels need them.
class PairBinning {
public:
    static PairBinning byDistance(const Axis& r);
    /// For unit vectors.
    static PairBinning byAngle(const Axis& theta);
    static PairBinning withCosine(const Axis& r, const Axis& mu, bool midpoint);
    static PairBinning projected(const Axis& rp, const Axis& pi, bool midpoint);

    [[nodiscard]] std::size_t bins() const { return bins_; }
    [[nodiscard]] const KernelAxis& first() const { return first_; }
    [[nodiscard]] const KernelAxis& second() const { return second_; }
    /// It refers to this object's edges.
    [[nodiscard]] PairRule rule(const Space& space) const;
    /// Adds a kernel's histogram to the tally.
    void fold(Histogram& tally, const TallyShape& shape, const Histogram& raw) const;

private:
    PairForm form_ = PairForm::Distance;
    bool midpoint_ = false;
    KernelAxis first_;
    KernelAxis second_;
    int secondSize_ = 1;
    std::size_t bins_ = 0;
};

/// A work item is a leaf of pivots against one of `slices` shares of the other leaves. There are
/// several only if a leaf's pairs alone would take long.
struct PairItems {
    PairItems(const Pass& pass, const PairRule& rule, const Bounds& bounds);

    [[nodiscard]] std::int64_t size() const { return leaves.size() * slices; }

    Scatter leaves;
    int slices = 1;
};

std::unique_ptr<Counter> countPairsOnCpu(const Pass& pass, const PairBinning& binning,
                                         const Sink& sink);
std::unique_ptr<Counter> countPairsOnGpu(const Pass& pass, const PairBinning& binning);

} // namespace trigon::correlation
