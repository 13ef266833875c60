#include "app/correlate/covariance.hpp"

#include <cmath>

namespace trigon::app::correlate {

views::Cells correlationMatrix(const Study& study, bool allBins)
{
    const Frame& frame = study.measurement().frame();
    const std::size_t count = study.measurement().binCount();
    if (!frame.has("jackknife/covariance") ||
        frame.at("jackknife/covariance").size() != count * count) {
        return {};
    }
    const Array& covariance = frame.at("jackknife/covariance");

    const int along = study.curveAxis();
    const Axis axis = allBins ? Axis::linear(0, static_cast<double>(count), static_cast<int>(count))
                              : study.measurement().axes()[along].bins;
    std::vector<std::size_t> bins;
    std::vector<double> errors;
    views::BinIndex bin = study.bin();
    for (bin[along] = 0; bin[along] < axis.size(); ++bin[along]) {
        bins.push_back(allBins ? bins.size() : study.histogram().indexOf(bin));
        errors.push_back(std::sqrt(covariance.at(bins.back() * (count + 1))));
    }

    std::vector<float> coefficients;
    coefficients.reserve(bins.size() * bins.size());
    for (std::size_t row = 0; row < bins.size(); ++row) {
        for (std::size_t column = 0; column < bins.size(); ++column) {
            coefficients.push_back(static_cast<float>(
                covariance.at(bins[row] * count + bins[column]) / (errors[row] * errors[column])));
        }
    }
    return {.x = axis, .y = axis, .values = Array(std::move(coefficients)), .name = "correlation"};
}

} // namespace trigon::app::correlate
