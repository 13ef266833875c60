#include "scattering/resolution.hpp"

#include "core/parallel_for.hpp"

#include <algorithm>

namespace trigon::scattering {
namespace {

void spread(std::vector<WeightedBeam>& waves, double Beam::* parameter, double sigma)
{
    // Gauss-Hermite nodes and weights for a standard normal distribution.
    static constexpr std::array<std::pair<double, double>, 5> rule{
        {{0, 8.0 / 15},
         {-1.355626179974266, 0.2220759220056126},
         {1.355626179974266, 0.2220759220056126},
         {-2.856970013872806, 0.01125741132772069},
         {2.856970013872806, 0.01125741132772069}}};
    if (sigma == 0) {
        return;
    }
    for (const WeightedBeam& wave : std::exchange(waves, {})) {
        for (const auto& [node, weight] : rule) {
            waves.push_back({wave.beam, wave.weight * weight});
            waves.back().beam.*parameter += node * sigma;
        }
    }
}

/// Blurs along the rows, and returns the result transposed.
Image blurRows(const Image& image, std::int64_t columns, const std::vector<double>& kernel)
{
    const std::int64_t rows = std::ssize(image) / columns;
    const std::int64_t reach = std::ssize(kernel) - 1;
    Image blurred(image.size());
    parallelFor(0, rows, [&](std::int64_t row) {
        for (std::int64_t column = 0; column < columns; ++column) {
            double sum = 0;
            double total = 0;
            for (std::int64_t from = std::max(column - reach, std::int64_t{0});
                 from <= std::min(column + reach, columns - 1); ++from) {
                const double weight = kernel[std::abs(from - column)];
                sum += weight * image[row * columns + from];
                total += weight;
            }
            blurred[column * rows + row] = static_cast<float>(sum / total);
        }
    });
    return blurred;
}

} // namespace

std::vector<WeightedBeam> planeWaves(const Beam& nominal, const BeamKeys& keys)
{
    std::vector<WeightedBeam> waves{{nominal}};
    spread(waves, &Beam::alphaI, keys.divergence[0]);
    spread(waves, &Beam::azimuth, keys.divergence[1]);
    spread(waves, &Beam::wavelength, keys.bandwidth * nominal.wavelength);
    std::erase_if(waves, [](const WeightedBeam& wave) { return wave.beam.alphaI <= 0; });
    double total = 0;
    for (const WeightedBeam& wave : waves) {
        total += wave.weight;
    }
    for (WeightedBeam& wave : waves) {
        wave.weight /= total;
    }
    return waves;
}

void blur(Image& image, int columns, double sigma)
{
    if (sigma == 0) {
        return;
    }
    std::vector<double> kernel(1 + static_cast<std::size_t>(std::ceil(5 * sigma)));
    for (std::size_t offset = 0; offset < kernel.size(); ++offset) {
        kernel[offset] = std::exp(-std::pow(static_cast<double>(offset) / sigma, 2) / 2);
    }
    image = blurRows(blurRows(image, columns, kernel), std::ssize(image) / columns, kernel);
}

} // namespace trigon::scattering
