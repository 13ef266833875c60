#include "app/scatter/exposure.hpp"

namespace trigon::app::scatter {
namespace {

views::Range positiveRangeOf(const Array& image)
{
    float least = std::numeric_limits<float>::infinity();
    float most = 0;
    for (const float value : image.values<float>()) {
        least = value > 0 && value < least ? value : least;
        most = value > most ? value : most;
    }
    return {least, most};
}

} // namespace

Exposure::Exposure(Shot source, const Measurement& measurement, Axes axes)
    : shot(std::move(source)), projection(shot, axes)
{
    try {
        if (measurement.counts.size() > 0) {
            comparison = compare(shot, measurement);
        }
    } catch (const InputError& error) {
        fault = error.what();
    }
    positiveRange = positiveRangeOf(simulated());
    const auto resampled = [this](const Array& image, const QString& name, const QString& unit) {
        views::Cells cells = projection.cells(image, comparison ? comparison->mask : shot.gaps);
        cells.name = name;
        cells.unit = unit;
        cells.maskName = "no data";
        return cells;
    };
    if (comparison) {
        simulatedCells = resampled(comparison->model, "simulated counts", "");
        measuredCells = resampled(comparison->measured, "measured counts", "");
        residualCells = resampled(comparison->residual, "residual", "σ");
    } else {
        simulatedCells = resampled(shot.intensity, "intensity", "sr⁻¹");
    }
}

} // namespace trigon::app::scatter
