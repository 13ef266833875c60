#include "app/scatter/projection.hpp"

#include "app/strings.hpp"

namespace trigon::app::scatter {
namespace {

using scattering::degree;
using scattering::PixelPoint;

constexpr int edgeSamples = 64;
constexpr int mostCells = 1100;
constexpr float noValue = std::numeric_limits<float>::quiet_NaN();

/// The cells whose centres a range holds, or else the one at its middle.
std::pair<int, int> cellsIn(const Axis& axis, views::Range range)
{
    int first = axis.size();
    int last = 0;
    for (int cell = 0; cell < axis.size(); ++cell) {
        if (range.contains(axis.centre(cell)) || axis.find((range.min + range.max) / 2) == cell) {
            first = std::min(first, cell);
            last = cell + 1;
        }
    }
    return {first, last};
}

} // namespace

Projection::Projection(const Shot& shot, Axes axes)
    : detector_(shot.detector), axes_(axes),
      wavenumber_(shot.beam.wavenumber() / (axes == Axes::PerAngstrom ? 10 : 1)),
      incidentSine_(shot.specularBeam().z),
      x_(Axis::linear(0, detector_.columns(), detector_.columns())),
      y_(Axis::linear(0, detector_.rows(), detector_.rows()))
{
    if (axes != Axes::Pixels) {
        resample();
    }
}

void Projection::resample()
{
    views::Range x;
    views::Range y;
    for (int i = 0; i <= edgeSamples; ++i) {
        for (int j = 0; j <= edgeSamples; ++j) {
            const QPointF at =
                point(detector_.direction({1.0 * detector_.rows() * i / edgeSamples,
                                           1.0 * detector_.columns() * j / edgeSamples}));
            x.include(at.x());
            y.include(at.y());
        }
    }
    x_ = Axis::linear(x.min, x.max, std::min(detector_.columns(), mostCells));
    y_ = Axis::linear(y.min, y.max, std::min(detector_.rows(), mostCells));
    std::vector<double> sideways(x_.size());
    for (int column = 0; column < x_.size(); ++column) {
        sideways[column] = sidewaysAt(x_.centre(column));
    }
    pixels_.reserve(sideways.size() * y_.size());
    for (int row = 0; row < y_.size(); ++row) {
        const double sine = sineAt(y_.centre(row));
        for (const double side : sideways) {
            pixels_.push_back(detector_.pixelAt(locate(sine, side)).value_or(-1));
        }
    }
}

views::PlotAxis Projection::xAxis() const
{
    if (axes_ == Axes::Pixels) {
        return {"column"};
    }
    const bool angles = axes_ == Axes::Angles;
    return {angles ? "φf" : "qy", yAxis().unit, {}, {}, detector_.plane().has_value()};
}

views::PlotAxis Projection::yAxis() const
{
    switch (axes_) {
    case Axes::Pixels:
        return {"row", "", {}, {}, detector_.plane().has_value()};
    case Axes::Angles:
        return {"αf", "deg"};
    default:
        return {"qz", axes_ == Axes::PerAngstrom ? "Å⁻¹" : "nm⁻¹"};
    }
}

QPointF Projection::point(Vec3d ray) const
{
    if (axes_ == Axes::Pixels) {
        const PixelPoint at = detector_.locate(ray).value_or(PixelPoint{noValue, noValue});
        return {at.column, at.row};
    }
    return axes_ == Axes::Angles ? QPointF(phiOf(ray), alphaOf(ray))
                                 : wavenumber_ * QPointF(ray.y, ray.z + incidentSine_);
}

double Projection::sineAt(double y) const
{
    return axes_ == Axes::Angles ? std::sin(y * degree) : y / wavenumber_ - incidentSine_;
}

double Projection::sidewaysAt(double x) const
{
    return axes_ == Axes::Angles ? (std::abs(x) < 90 ? std::sin(x * degree) : 2) : x / wavenumber_;
}

std::optional<PixelPoint> Projection::locate(double sine, double sideways) const
{
    const double level = 1 - sine * sine;
    const double y = axes_ == Axes::Angles ? sideways * std::sqrt(level) : sideways;
    return level > y * y ? detector_.locate({std::sqrt(level - y * y), y, sine}) : std::nullopt;
}

std::optional<PixelPoint> Projection::pixelPoint(QPointF point) const
{
    return axes_ == Axes::Pixels ? PixelPoint{point.y(), point.x()}
                                 : locate(sineAt(point.y()), sidewaysAt(point.x()));
}

std::int64_t Projection::pixelOf(QPoint cell) const
{
    const std::int64_t index = std::int64_t{cell.y()} * x_.size() + cell.x();
    return pixels_.empty() ? index : pixels_.at(index);
}

views::Cells Projection::cells(const Array& image, const Array& mask) const
{
    if (pixels_.empty()) {
        return {x_, y_, image, mask};
    }
    const auto values = image.values<float>();
    const auto masked = mask.values<std::uint8_t>();
    std::vector<float> cellValues(pixels_.size(), noValue);
    std::vector<std::uint8_t> cellMask(pixels_.size(), 1);
    for (std::size_t cell = 0; cell < pixels_.size(); ++cell) {
        if (const std::int64_t pixel = pixels_[cell]; pixel >= 0) {
            cellValues[cell] = values[pixel];
            cellMask[cell] = masked[pixel];
        }
    }
    return {x_, y_, Array(std::move(cellValues)), Array(std::move(cellMask))};
}

views::Overlays Projection::landmarks(const Shot& shot) const
{
    views::Range azimuths;
    for (const double row : {0, detector_.rows()}) {
        for (const double column : {0, detector_.columns()}) {
            azimuths.include(phiOf(detector_.direction({row, column})));
        }
    }
    const auto lineAt = [&](double alpha, const QString& label) {
        views::Trace trace{{}, label};
        for (int step = 0; step <= edgeSamples; ++step) {
            trace.points << point(
                rayAt(alpha, azimuths.max - azimuths.span() * step / edgeSamples));
        }
        return trace;
    };
    views::Overlays overlays;
    overlays.traces.push_back(lineAt(0, "horizon"));
    for (const auto& [name, angle] : shot.criticalAngles) {
        overlays.traces.push_back(lineAt(angle, "Yoneda, " + qString(name)));
    }
    overlays.markers = {{point(shot.specularBeam()), "specular"},
                        {point(shot.directBeam()), "direct beam"}};
    return overlays;
}

views::Curve cutThrough(const views::Cells& cells, const views::Band& band)
{
    const bool horizontal = band.orientation == Qt::Horizontal;
    const Axis& along = horizontal ? cells.x : cells.y;
    const auto [first, last] = cellsIn(horizontal ? cells.y : cells.x, band.range);
    const auto values = cells.values.values<float>();
    const auto mask = cells.mask.values<std::uint8_t>();
    const std::size_t width = cells.x.size();
    views::Curve curve{.edges = along.edges()};
    for (int i = 0; i < along.size(); ++i) {
        double sum = 0;
        int count = 0;
        for (int j = first; j < last; ++j) {
            const std::size_t cell = horizontal ? j * width + i : i * width + j;
            if (mask[cell] == 0 && !std::isnan(values[cell])) {
                sum += values[cell];
                ++count;
            }
        }
        curve.x.push_back(along.centre(i));
        curve.y.push_back(count > 0 ? sum / count : noValue);
    }
    return curve;
}

} // namespace trigon::app::scatter
