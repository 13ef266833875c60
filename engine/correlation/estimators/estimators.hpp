#pragma once

#include "core/frame.hpp"

#include <functional>
#include <limits>
#include <optional>

namespace trigon::correlation {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// An estimator with a zero denominator is NaN.
inline double ratio(double numerator, double denominator)
{
    return denominator == 0 ? notANumber : numerator / denominator;
}

/// The terms in a frame of `TermSums`, each divided by its norm.
class NormalisedTerms {
public:
    /// With `withoutRegion`, those of that jackknife sample.
    explicit NormalisedTerms(const Frame& sums, std::optional<int> withoutRegion = {})
        : sums_(&sums), region_(withoutRegion)
    {
    }

    [[nodiscard]] bool has(const std::string& term) const { return sums_->has("weighted/" + term); }
    [[nodiscard]] bool isJackknifeSample() const { return region_.has_value(); }
    std::vector<double> operator[](const std::string& term) const;

    /// The sum of the terms times their factors, over the last term: Landy-Szalay, Szapudi-Szalay.
    [[nodiscard]] std::vector<double>
    combine(const std::vector<std::pair<double, std::string>>& factorsAndTerms) const;

private:
    const Frame* sums_;
    std::optional<int> region_;
};

/// Makes all estimators of a job from its terms.
using Estimators = std::function<Frame(const NormalisedTerms&)>;

/// Adds the estimators to a frame of `TermSums`. With jackknife it replaces the samples' sums by
/// errors/NAME, and in a finished result by the samples and the covariance of `principal`.
void addEstimators(Frame& sums, const Estimators& estimators, const std::string& principal,
                   bool finished);

} // namespace trigon::correlation
