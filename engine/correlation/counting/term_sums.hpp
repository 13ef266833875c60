#pragma once

#include "correlation/counting/census.hpp"

namespace trigon::correlation {

/// What has been counted so far.
struct Tally {
    Histogram histogram;        ///< in the census's `TallyShape`
    std::vector<double> shares; ///< of each term; empty once all are whole
};

/// Turns the tallies of a census into the datasets that add up across parts, and their norms:
/// counts/T, weighted/T and norm/T, and with jackknife also jackknife/weighted/T [K, ...] and
/// jackknife/norm/T [K]. The weights of an unfinished tally are scaled up to the whole.
class TermSums {
public:
    TermSums(const Census& census, const Sample& sample);

    [[nodiscard]] Frame operator()(const Tally& tally) const;

private:
    void addJackknife(Frame& frame, int term, const Tally& tally) const;

    std::vector<Term> terms_;
    Array::Shape bins_;
    TallyShape shape_;
    /// For each term, its norm, and then that without each region.
    std::vector<std::vector<double>> norms_;
};

void addEdges(Frame& frame, const std::vector<NamedAxis>& axes);

} // namespace trigon::correlation
