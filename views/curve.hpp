#pragma once

#include <QString>

#include <cstdint>
#include <optional>
#include <vector>

namespace trigon::views {

/// `Bars` are steps that are shaded down to zero, as suits a histogram.
enum class CurveStyle : std::uint8_t { Line, Dashed, Markers, LineAndMarkers, Steps, Bars };

/// Points that an axis cannot show, such as NaN, leave a gap.
struct Curve {
    QString name; ///< a curve without one stays out of the legend
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> errors; ///< half the height of each error bar; may be empty
    CurveStyle style = CurveStyle::Line;
    /// Among the theme's series, which also gives the marker's shape; by default the curve's place.
    std::optional<int> colour;
    /// Context for the other curves: thin, without a say in the limits, and never read or picked.
    bool faint = false;
    /// Of the bins that the points stand for, one more than they; may be empty.
    std::vector<double> edges;
};

} // namespace trigon::views
