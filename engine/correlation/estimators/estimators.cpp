#include "correlation/estimators/estimators.hpp"

#include <cmath>
#include <numeric>

namespace trigon::correlation {
namespace {

constexpr std::size_t mostBinsInCovariance = 4096;
constexpr std::size_t mostSampleBinsInFrame = 500'000;

/// One estimator in each of K jackknife samples.
class Samples {
public:
    void add(const Array& sample)
    {
        const auto numbers = sample.values<double>();
        values_.insert(values_.end(), numbers.begin(), numbers.end());
        model_ = sample;
        ++count_;
    }

    [[nodiscard]] Array all() const
    {
        Array::Shape shape = model_.shape();
        shape.insert(shape.begin(), count_);
        return {values_, shape, model_.units()};
    }

    [[nodiscard]] Array errors() const
    {
        std::vector<double> errors = variance();
        std::ranges::transform(errors, errors.begin(), [](double x) { return std::sqrt(x); });
        return {std::move(errors), model_.shape(), model_.units()};
    }

    [[nodiscard]] std::vector<double> variance() const
    {
        const std::vector<double> offsets = scaledOffsets();
        std::vector<double> variance(bins());
        for (std::size_t i = 0; i < bins(); ++i) {
            variance[i] = product(offsets, i, i);
        }
        return variance;
    }

    [[nodiscard]] Array covariance() const
    {
        const std::vector<double> offsets = scaledOffsets();
        std::vector<double> matrix(bins() * bins());
#pragma omp parallel for schedule(dynamic)
        for (std::size_t i = 0; i < bins(); ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                matrix[i * bins() + j] = matrix[j * bins() + i] = product(offsets, i, j);
            }
        }
        return {std::move(matrix), {bins(), bins()}, ""};
    }

    [[nodiscard]] std::size_t bins() const { return model_.size(); }

private:
    /// [bin][sample]: the distance from the mean, times the root of (K - 1) / K.
    [[nodiscard]] std::vector<double> scaledOffsets() const
    {
        const auto count = static_cast<double>(count_);
        const std::size_t size = bins();
        std::vector<double> offsets;
        for (std::size_t bin = 0; bin < size; ++bin) {
            double sum = 0;
            for (std::size_t k = 0; k < count_; ++k) {
                sum += values_[k * size + bin];
            }
            for (std::size_t k = 0; k < count_; ++k) {
                offsets.push_back((values_[k * size + bin] - sum / count) *
                                  std::sqrt((count - 1) / count));
            }
        }
        return offsets;
    }

    [[nodiscard]] double product(std::span<const double> offsets, std::size_t i,
                                 std::size_t j) const
    {
        const auto row = offsets.subspan(i * count_, count_);
        return std::inner_product(row.begin(), row.end(), offsets.begin() + j * count_, 0.0);
    }

    std::vector<double> values_;
    Array model_;
    std::size_t count_ = 0;
};

Frame jackknife(const Frame& sums, int regions, const Estimators& estimators,
                const std::string& principal, bool finished)
{
    std::map<std::string, Samples> samples;
    for (int region = 0; region < regions; ++region) {
        for (const auto& [name, array] : estimators(NormalisedTerms(sums, region)).arrays) {
            samples[name].add(array);
        }
    }
    Frame spread;
    for (const auto& [name, each] : samples) {
        spread.put("errors/" + name, each.errors());
        if (finished) {
            spread.put("jackknife/" + name, each.all());
        }
    }
    const Samples& chief = samples.at(principal);
    if (finished && chief.bins() <= mostBinsInCovariance) {
        spread.put("jackknife/covariance", chief.covariance());
    } else if (finished) {
        spread.put("jackknife/variance", Array(chief.variance()));
    }
    return spread;
}

} // namespace

std::vector<double> NormalisedTerms::operator[](const std::string& term) const
{
    const std::string group = region_ ? "jackknife/" : "";
    const std::size_t bins = sums_->at("weighted/" + term).size();
    const std::size_t sample = region_.value_or(0);
    const double norm = sums_->at(group + "norm/" + term).at(sample);
    std::vector<double> normalised(bins);
    std::ranges::transform(
        sums_->at(group + "weighted/" + term).values<double>().subspan(sample * bins, bins),
        normalised.begin(), [norm](double sum) { return ratio(sum, norm); });
    return normalised;
}

std::vector<double>
NormalisedTerms::combine(const std::vector<std::pair<double, std::string>>& factorsAndTerms) const
{
    const std::vector<double> denominator = (*this)[factorsAndTerms.back().second];
    std::vector<double> sum(denominator.size());
    for (const auto& [factor, term] : factorsAndTerms) {
        const std::vector<double> values = (*this)[term];
        for (std::size_t bin = 0; bin < sum.size(); ++bin) {
            sum[bin] += factor * values[bin];
        }
    }
    std::ranges::transform(sum, denominator, sum.begin(), ratio);
    return sum;
}

void addEstimators(Frame& sums, const Estimators& estimators, const std::string& principal,
                   bool finished)
{
    Frame added = estimators(NormalisedTerms(sums));
    const auto norms = sums.arrays.lower_bound("jackknife/norm/");
    if (norms != sums.arrays.end() && norms->first.starts_with("jackknife/norm/")) {
        const std::size_t regions = norms->second.size();
        if (finished || regions * added.at(principal).size() <= mostSampleBinsInFrame) {
            added.merge(
                jackknife(sums, static_cast<int>(regions), estimators, principal, finished));
        }
    }
    std::erase_if(sums.arrays,
                  [](const auto& entry) { return entry.first.starts_with("jackknife/"); });
    sums.merge(added);
}

} // namespace trigon::correlation
