#include "scattering/detector.hpp"

#include "scattering/matrix.hpp"

#include <algorithm>

namespace trigon::scattering {
namespace {

void checkAngles(const DetectorKeys& keys)
{
    if (keys.alphaF && (keys.alphaF->min() < -90 || keys.alphaF->max() > 90)) {
        throw InputError("alpha_f", "must lie from -90 to 90 degrees.");
    }
}

void checkFlat(const DetectorKeys& keys)
{
    if (keys.type != DetectorType::Flat) {
        return;
    }
    if (keys.preset && (keys.shape || keys.pixelSizeMm)) {
        throw InputError("preset", "sets shape and pixel_size_mm. Give either it or them.");
    }
    if (keys.poni) {
        return;
    }
    if (!keys.preset && (!keys.shape || !keys.pixelSizeMm)) {
        throw InputError(keys.shape ? "pixel_size_mm" : "shape",
                         "is required without a preset or a poni file.");
    }
    if (!keys.distanceMm || !keys.beamCenter) {
        throw InputError(keys.distanceMm ? "beam_center" : "distance_mm",
                         "is required without a poni file.");
    }
}

/// The coordinate at a fractional bin number; the end bins continue beyond the axis.
double coordinate(const Axis& axis, double position)
{
    const int bin = static_cast<int>(std::clamp(position, 0.0, axis.size() - 1.0));
    return axis.lower(bin) + (position - bin) * axis.width(bin);
}

std::vector<std::complex<double>> turnsAtCentres(const Axis& axis)
{
    std::vector<std::complex<double>> turns(axis.size());
    for (int bin = 0; bin < axis.size(); ++bin) {
        turns[bin] = std::polar(1.0, axis.centre(bin) * degree);
    }
    return turns;
}

std::complex<double> turnAt(const Axis& axis, std::span<const std::complex<double>> atCentres,
                            double position)
{
    const int bin = static_cast<int>(std::clamp(position, 0.0, axis.size() - 1.0));
    return position - bin == 0.5 ? atCentres[bin]
                                 : std::polar(1.0, coordinate(axis, position) * degree);
}

double position(const Axis& axis, double coordinate)
{
    const int bin = axis.find(coordinate).value_or(coordinate < axis.min() ? 0 : axis.size() - 1);
    return bin + (coordinate - axis.lower(bin)) / axis.width(bin);
}

} // namespace

Choices<DetectorType> choices(DetectorType /*tag*/)
{
    return {{DetectorType::Flat, "flat", "Flat"}, {DetectorType::Angles, "angles", "Angles"}};
}

std::array<int, 2> DetectorModel::shape() const
{
    return {modules[0] * (moduleShape[0] + gap[0]) - gap[0],
            modules[1] * (moduleShape[1] + gap[1]) - gap[1]};
}

const std::vector<DetectorModel>& detectorModels()
{
    static const std::vector<DetectorModel> models{
        {"pilatus_100k", "Pilatus 100K", 0.172, {1, 1}, {195, 487}, {17, 7}},
        {"pilatus_300k", "Pilatus 300K", 0.172, {3, 1}, {195, 487}, {17, 7}},
        {"pilatus_1m", "Pilatus 1M", 0.172, {5, 2}, {195, 487}, {17, 7}},
        {"pilatus_2m", "Pilatus 2M", 0.172, {8, 3}, {195, 487}, {17, 7}},
        {"eiger2_1m", "Eiger2 1M", 0.075, {2, 1}, {512, 1028}, {38, 12}},
        {"eiger2_4m", "Eiger2 4M", 0.075, {4, 2}, {512, 1028}, {38, 12}},
        {"eiger2_9m", "Eiger2 9M", 0.075, {6, 3}, {512, 1028}, {38, 12}}};
    return models;
}

Choices<Preset> choices(Preset /*tag*/)
{
    Choices<Preset> presets;
    for (const DetectorModel& model : detectorModels()) {
        presets.push_back({static_cast<Preset>(presets.size()), model.name, model.label});
    }
    return presets;
}

void describe(Schema<DetectorKeys>& schema)
{
    using Keys = DetectorKeys;
    const auto flat = [&](const char* key, auto member, const char* label) {
        return schema.add(key, member, label).when("type", {"flat"});
    };
    schema.add("type", &Keys::type, "Type").required();
    schema.add("alpha_f", &Keys::alphaF, "Exit angle αf")
        .unit(Unit::Degree)
        .required()
        .when("type", {"angles"});
    schema.add("phi_f", &Keys::phiF, "Azimuth φf")
        .unit(Unit::Degree)
        .required()
        .when("type", {"angles"});
    flat("preset", &Keys::preset, "Model").help("Sets shape, pixel size and module gaps.");
    flat("distance_mm", &Keys::distanceMm, "Distance").unit(Unit::Millimetre).above(0);
    flat("beam_center", &Keys::beamCenter, "Direct beam")
        .help("Row and column. The top left pixel is centred at 0.5, 0.5.");
    flat("poni", &Keys::poni, "pyFAI file").help("In place of distance and direct beam.");
    flat("shape", &Keys::shape, "Rows, columns").range(1, 100000).advanced();
    flat("pixel_size_mm", &Keys::pixelSizeMm, "Pixel size")
        .unit(Unit::Millimetre)
        .above(0)
        .advanced();
    schema.add("oversample", &Keys::oversample, "Oversample")
        .range(1, 256)
        .help("Averages each pixel over n × n points, for peaks narrower than a pixel.");
    schema.add("point_spread", &Keys::pointSpread, "Point spread")
        .range(0, 100)
        .advanced()
        .help("The rms width of a Gaussian blur, in pixels.");
    schema.check(checkAngles);
    schema.check(checkFlat);
}

Detector::Detector(Axis alphaF, Axis phiF)
    : shape_{alphaF.size(), phiF.size()}, alphaF_(std::move(alphaF)), phiF_(std::move(phiF)),
      alphaTurns_(turnsAtCentres(alphaF_)), phiTurns_(turnsAtCentres(phiF_))
{
    std::ranges::transform(alphaF_.edges(), std::back_inserter(edgeSines_),
                           [](double edge) { return std::sin(edge * degree); });
}

Detector::Detector(std::array<int, 2> shape, const DetectorPlane& plane)
    : shape_(shape), plane_(plane)
{
    aim(0);
}

void Detector::aim(double alphaI)
{
    if (plane_) {
        const double sine = std::sin(alphaI * degree);
        const double cosine = std::cos(alphaI * degree);
        const Matrix toSample{{-sine, 0, cosine}, {0, -1, 0}, {-cosine, 0, -sine}};
        aimed_ = {toSample * plane_->corner, toSample * plane_->down, toSample * plane_->across};
    }
}

Vec3d Detector::elevationAt(double row) const
{
    const std::complex<double> alpha = turnAt(alphaF_, alphaTurns_, row);
    return {alpha.real(), 0, alpha.imag()};
}

Vec3d Detector::azimuthAt(double column) const
{
    const std::complex<double> phi = turnAt(phiF_, phiTurns_, column);
    return {phi.real(), phi.imag(), 0};
}

double Detector::solidAngle(int row, int column) const
{
    if (!plane_) {
        return phiF_.width(column) * degree * (edgeSines_[row + 1] - edgeSines_[row]);
    }
    const Vec3d ray = aimed_.corner + (row + 0.5) * aimed_.down + (column + 0.5) * aimed_.across;
    const double distance = length(ray);
    return std::abs(dot(cross(aimed_.down, aimed_.across), ray)) / (distance * distance * distance);
}

std::optional<PixelPoint> Detector::locate(Vec3d ray) const
{
    if (!plane_) {
        return PixelPoint{position(alphaF_, std::atan2(ray.z, std::hypot(ray.x, ray.y)) / degree),
                          position(phiF_, std::atan2(ray.y, ray.x) / degree)};
    }
    const Vec3d normal = cross(aimed_.down, aimed_.across);
    const double reach = dot(normal, aimed_.corner) / dot(normal, ray);
    if (reach <= 0 || !std::isfinite(reach)) {
        return std::nullopt;
    }
    const Vec3d offset = reach * ray - aimed_.corner;
    return PixelPoint{dot(offset, aimed_.down) / dot(aimed_.down, aimed_.down),
                      dot(offset, aimed_.across) / dot(aimed_.across, aimed_.across)};
}

std::vector<std::uint8_t> gapMask(const DetectorModel& model)
{
    const auto inGap = [&](int axis, int index) {
        return index % (model.moduleShape[axis] + model.gap[axis]) >= model.moduleShape[axis];
    };
    const auto [rows, columns] = model.shape();
    std::vector<std::uint8_t> moduleRow(columns);
    for (int column = 0; column < columns; ++column) {
        moduleRow[column] = inGap(1, column) ? 1 : 0;
    }
    std::vector<std::uint8_t> mask(static_cast<std::size_t>(rows) * columns, 1);
    for (int row = 0; row < rows; ++row) {
        if (!inGap(0, row)) {
            std::ranges::copy(moduleRow, mask.begin() + row * columns);
        }
    }
    return mask;
}

} // namespace trigon::scattering
