#pragma once

#include "binning/histogram.hpp"
#include "core/context.hpp"

#include <optional>
#include <string>

namespace trigon::correlation {

/// Remembers the term of randoms alone (RR, RRR) for the next job that differs only in its data:
/// in the worker's cache, and in a file beside the result if it took long to count.
class RandomsMemo {
public:
    static constexpr double secondsWorthAFile = 10;

    /// `identity` spells out the randoms and the bins.
    RandomsMemo(std::string identity, Context& context);

    [[nodiscard]] std::shared_ptr<const Histogram> recall() const;
    void remember(Histogram term, double secondsSpent) const;

private:
    std::string identity_;
    Context* context_;
    std::filesystem::path file_; ///< empty if the job writes no files
};

/// A histogram as the arrays NAME/counts and NAME/sums, and back.
void putHistogram(Frame& frame, const std::string& name, const Histogram& histogram);
Histogram getHistogram(const Frame& frame, const std::string& name);

} // namespace trigon::correlation
