#pragma once

#include "app/scatter/shot.hpp"
#include "views/chart.hpp"
#include "views/heat_map.hpp"

#include <optional>
#include <vector>

namespace trigon::app::scatter {

enum class Axes : std::uint8_t { Pixels, Angles, PerNanometre, PerAngstrom };

/// A shot's detector on the axes of a plot. Pixels are not evenly spaced in angle or q, so each
/// cell of those plots shows the pixel at its centre. Left and right stay as on the detector.
class Projection {
public:
    Projection(const Shot& shot, Axes axes);

    [[nodiscard]] views::PlotAxis xAxis() const;
    [[nodiscard]] views::PlotAxis yAxis() const;

    /// NaN if the ray has no place in the plot.
    [[nodiscard]] QPointF point(Vec3d ray) const;
    /// It may lie beyond the detector's edges.
    [[nodiscard]] std::optional<scattering::PixelPoint> pixelPoint(QPointF point) const;
    /// The number of the pixel that a cell shows; -1 for none.
    [[nodiscard]] std::int64_t pixelOf(QPoint cell) const;

    /// `image` is float32 and `mask` uint8, both with the detector's shape.
    [[nodiscard]] views::Cells cells(const Array& image, const Array& mask) const;
    /// The horizon, the Yoneda lines, the specular spot and the direct beam.
    [[nodiscard]] views::Overlays landmarks(const Shot& shot) const;

private:
    [[nodiscard]] double sineAt(double y) const;
    /// `sideways` is sin(phi) on angle axes, else the ray's y.
    [[nodiscard]] double sidewaysAt(double x) const;
    [[nodiscard]] std::optional<scattering::PixelPoint> locate(double sine, double sideways) const;
    void resample();

    scattering::Detector detector_;
    Axes axes_;
    double wavenumber_; ///< in the unit of the axes
    double incidentSine_;
    Axis x_;
    Axis y_;
    std::vector<std::int64_t> pixels_; ///< of each cell; empty on pixel axes
};

/// The mean across a band of cells, which are float32. Masked and empty cells are left out.
views::Curve cutThrough(const views::Cells& cells, const views::Band& band);

} // namespace trigon::app::scatter
