#include "app/scatter/exposure.hpp"

namespace trigon::app::scatter {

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
