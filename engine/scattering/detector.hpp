#pragma once

#include "core/axis_codec.hpp"
#include "core/vec3.hpp"

#include <array>
#include <complex>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace trigon::scattering {

enum class DetectorType : std::uint8_t { Angles, Flat };
Choices<DetectorType> choices(DetectorType tag);

/// A commercial detector: equal modules with gaps between them. Pairs are (rows, columns).
struct DetectorModel {
    std::string name;
    std::string label;
    double pixelMm = 0;
    std::array<int, 2> modules{};
    std::array<int, 2> moduleShape{};
    std::array<int, 2> gap{};

    [[nodiscard]] std::array<int, 2> shape() const;
};
const std::vector<DetectorModel>& detectorModels();

/// An index into `detectorModels`.
enum class Preset : std::uint8_t {};
Choices<Preset> choices(Preset tag);

/// The `[detector]` table.
struct DetectorKeys {
    DetectorType type = DetectorType::Flat;
    std::optional<Axis> alphaF;
    std::optional<Axis> phiF;
    std::optional<Preset> preset;
    std::optional<std::array<int, 2>> shape;
    std::optional<double> pixelSizeMm;
    std::optional<double> distanceMm;
    std::optional<std::array<double, 2>> beamCenter;
    std::optional<std::filesystem::path> poni;
    int oversample = 1;
    double pointSpread = 0;
};
void describe(Schema<DetectorKeys>& schema);

/// A point of a flat detector is at t = corner + row down + column across, in mm. The parts of t
/// point down, to the right and along the direct beam, as seen from the sample.
struct DetectorPlane {
    Vec3d corner;
    Vec3d down;
    Vec3d across;
};

/// A point on a detector, in pixels. Pixel (0, 0) is centred at (0.5, 0.5).
struct PixelPoint {
    double row = 0;
    double column = 0;
};

/// The direction of a ray from what its row and its column contribute.
TRIGON_HOST_DEVICE inline Vec3d joinParts(bool flat, Vec3d row, Vec3d column)
{
    if (!flat) {
        return {row.x * column.x, row.x * column.y, row.z};
    }
    const Vec3d ray = row + column;
    return (1 / std::sqrt(dot(ray, ray))) * ray;
}

/// Where each pixel looks. Directions are unit vectors in the sample's frame.
class Detector {
public:
    /// Axes in degrees.
    Detector(Axis alphaF, Axis phiF);
    Detector(std::array<int, 2> shape, const DetectorPlane& plane);

    /// A flat detector follows the direct beam, which falls at `alphaI` degrees.
    void aim(double alphaI);

    [[nodiscard]] int rows() const { return shape_[0]; }
    [[nodiscard]] int columns() const { return shape_[1]; }
    [[nodiscard]] std::int64_t pixels() const { return std::int64_t{rows()} * columns(); }
    [[nodiscard]] const std::optional<DetectorPlane>& plane() const { return plane_; }

    [[nodiscard]] Vec3d direction(PixelPoint point) const
    {
        return joinParts(plane_.has_value(), rowPart(point.row), columnPart(point.column));
    }
    [[nodiscard]] Vec3d rowPart(double row) const
    {
        return plane_ ? aimed_.corner + row * aimed_.down : elevationAt(row);
    }
    [[nodiscard]] Vec3d columnPart(double column) const
    {
        return plane_ ? column * aimed_.across : azimuthAt(column);
    }
    [[nodiscard]] double solidAngle(int row, int column) const;
    /// Where a ray arrives, perhaps beyond the edges; nothing if it runs away from the plane.
    [[nodiscard]] std::optional<PixelPoint> locate(Vec3d ray) const;
    /// The number of the pixel there, counted row by row; nothing beyond the edges.
    [[nodiscard]] std::optional<std::int64_t> pixelAt(const std::optional<PixelPoint>& point) const
    {
        if (point && point->row >= 0 && point->row < rows() && point->column >= 0 &&
            point->column < columns()) {
            return static_cast<std::int64_t>(point->row) * columns() +
                   static_cast<std::int64_t>(point->column);
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] Vec3d elevationAt(double row) const;
    [[nodiscard]] Vec3d azimuthAt(double column) const;

    std::array<int, 2> shape_;
    Axis alphaF_;
    Axis phiF_;
    /// (cos, sin) at the centres of the bins, and the sines of the edges of `alphaF_`.
    std::vector<std::complex<double>> alphaTurns_;
    std::vector<std::complex<double>> phiTurns_;
    std::vector<double> edgeSines_;
    std::optional<DetectorPlane> plane_;
    DetectorPlane aimed_; ///< in the sample's frame
};

/// 1 in the gaps between modules, row by row.
std::vector<std::uint8_t> gapMask(const DetectorModel& model);

} // namespace trigon::scattering
