#include "app/scatter/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace trigon::app::scatter {
namespace {

constexpr double specularRadius = 6; ///< pixels
constexpr float noValue = std::numeric_limits<float>::quiet_NaN();

std::vector<float> oriented(const Array& image, const Measurement& measurement)
{
    const auto stored = image.values<float>();
    const std::size_t rows = image.shape()[0];
    const std::size_t columns = image.shape()[1];
    std::vector<float> pixels(stored.size());
    for (std::size_t row = 0; row < rows; ++row) {
        const auto from =
            stored.subspan((measurement.flipRows ? rows - 1 - row : row) * columns, columns);
        if (measurement.flipColumns) {
            std::ranges::reverse_copy(from, &pixels[row * columns]);
        } else {
            std::ranges::copy(from, &pixels[row * columns]);
        }
    }
    return pixels;
}

std::vector<std::uint8_t> maskOf(const Shot& shot, const Measurement& measurement,
                                 const std::vector<float>& counts)
{
    const auto gaps = shot.gaps.values<std::uint8_t>();
    const std::vector<float> drawn = measurement.mask.size() > 0
                                         ? oriented(measurement.mask, measurement)
                                         : std::vector<float>(counts.size());
    std::vector<std::uint8_t> mask(counts.size());
    for (std::size_t pixel = 0; pixel < mask.size(); ++pixel) {
        mask[pixel] = gaps[pixel] != 0 || std::isnan(counts[pixel]) || drawn[pixel] != 0 ? 1 : 0;
    }
    std::vector<Measurement::Patch> patches = measurement.beamstop;
    if (const auto spot = shot.detector.locate(shot.specularBeam())) {
        patches.push_back({{spot->row - specularRadius, spot->column - specularRadius},
                           {spot->row + specularRadius, spot->column + specularRadius}});
    }
    const auto nearest = [](double edge, int size) {
        return std::lround(std::clamp<double>(edge, 0, size));
    };
    const int rows = shot.detector.rows();
    const int columns = shot.detector.columns();
    for (const auto& [first, last] : patches) {
        for (auto row = nearest(first.row, rows); row < nearest(last.row, rows); ++row) {
            std::fill(mask.begin() + row * columns + nearest(first.column, columns),
                      mask.begin() + row * columns + nearest(last.column, columns), 1);
        }
    }
    return mask;
}

std::vector<float> countsPerPhoton(const Shot& shot)
{
    const auto intensity = shot.intensity.values<float>();
    const double footprint = 1 / shot.specularBeam().z;
    std::vector<float> counts;
    counts.reserve(intensity.size());
    for (int row = 0; row < shot.detector.rows(); ++row) {
        for (int column = 0; column < shot.detector.columns(); ++column) {
            counts.push_back(static_cast<float>(intensity[counts.size()] * footprint *
                                                shot.detector.solidAngle(row, column)));
        }
    }
    return counts;
}

struct Sample {
    float simulated = 0;
    float measured = 0;
};

/// At the maximum of the likelihood, the model's total is the measured total. That leaves one
/// unknown, the background's share of it, in which the likelihood is concave: Newton's method,
/// kept inside a bracket, finds it.
void fit(const std::vector<Sample>& samples, Comparison& result)
{
    double simulated = 0;
    double measured = 0;
    for (const Sample& sample : samples) {
        simulated += sample.simulated;
        measured += sample.measured;
    }
    if (measured == 0) {
        return;
    }
    const auto count = static_cast<double>(samples.size());
    double low = 0;
    double high = 1;
    double share = 0.1;
    for (int iteration = 0; iteration < 30; ++iteration) {
        double slope = 0;
        double curvature = 0;
        for (const Sample& sample : samples) {
            const double relative = sample.simulated * (count / simulated);
            const double change = (1 - relative) / (relative + share * (1 - relative));
            slope += sample.measured * change;
            curvature += sample.measured * change * change;
        }
        if (slope * slope <= 1e-4 * curvature) { // within 0.01 standard errors
            break;
        }
        (slope > 0 ? low : high) = share;
        const double next = share + slope / curvature;
        share = next > low && next < high ? next : low + (high - low) / (low == 0 ? 10 : 2);
    }
    result.photons = (1 - share) * measured / simulated;
    result.background = share * measured / count;
}

} // namespace

Comparison compare(const Shot& shot, const Measurement& measurement)
{
    const Array::Shape& shape = shot.gaps.shape();
    for (const auto& [image, name] :
         {std::pair{&measurement.counts, "measured frame"}, {&measurement.mask, "mask"}}) {
        if (image->size() > 0 && image->shape() != shape) {
            throw InputError(fmt::format("The {} has {} pixels, and the detector {}.", name,
                                         fmt::join(image->shape(), " × "),
                                         fmt::join(shape, " × ")));
        }
    }
    std::vector<float> measured = oriented(measurement.counts, measurement);
    std::vector<std::uint8_t> mask = maskOf(shot, measurement, measured);
    std::vector<float> model = countsPerPhoton(shot);
    std::vector<Sample> samples;
    for (std::size_t pixel = 0; pixel < mask.size(); ++pixel) {
        if (mask[pixel] == 0 && model[pixel] > 0) {
            samples.push_back({model[pixel], measured[pixel]});
        }
    }
    Comparison result;
    result.fittedPixels = samples.size();
    fit(samples, result);

    std::vector<float> residual(mask.size(), noValue);
    double chiSquare = 0;
    for (std::size_t pixel = 0; pixel < mask.size(); ++pixel) {
        const bool fitted = mask[pixel] == 0 && model[pixel] > 0;
        model[pixel] = static_cast<float>(result.photons * model[pixel] + result.background);
        if (fitted && model[pixel] > 0) {
            residual[pixel] = (measured[pixel] - model[pixel]) / std::sqrt(model[pixel]);
            chiSquare += residual[pixel] * residual[pixel];
        }
    }
    result.reducedChiSquare = chiSquare / std::max(1.0, static_cast<double>(samples.size()) - 2);
    result.measured = {std::move(measured), shape, "counts"};
    result.model = {std::move(model), shape, "counts"};
    result.residual = {std::move(residual), shape, ""};
    result.mask = {std::move(mask), shape, ""};
    return result;
}

} // namespace trigon::app::scatter
