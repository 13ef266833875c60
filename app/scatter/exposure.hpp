#pragma once

#include "app/scatter/comparison.hpp"
#include "app/scatter/projection.hpp"

namespace trigon::app::scatter {

/// A shot made ready for drawing: fitted to the measurement, if there is one, and resampled onto
/// the axes. It touches no widget, so any thread can make it.
struct Exposure {
    Exposure(Shot source, const Measurement& measurement, Axes axes);

    /// The fitted counts if there is a comparison, else the intensity.
    [[nodiscard]] const Array& simulated() const
    {
        return comparison ? comparison->model : shot.intensity;
    }

    Shot shot;
    Projection projection;
    std::optional<Comparison> comparison;
    QString fault; ///< why the measurement cannot be compared
    views::Cells simulatedCells;
    views::Cells measuredCells;
    views::Cells residualCells;
};

} // namespace trigon::app::scatter
