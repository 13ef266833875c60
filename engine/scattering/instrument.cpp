#include "scattering/instrument.hpp"

#include "core/text.hpp"
#include "scattering/matrix.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <map>
#include <ranges>

namespace trigon::scattering {
namespace {

constexpr double mmPerMetre = 1e3;

/// What is known of a flat detector's pixels. Pairs are (rows, columns).
struct Sensor {
    const DetectorModel* model = nullptr;
    std::optional<std::array<int, 2>> shape;
    std::optional<std::array<double, 2>> pixelMm;

    static Sensor of(const DetectorModel& model)
    {
        return {&model, model.shape(), std::array{model.pixelMm, model.pixelMm}};
    }

    /// Takes over whatever `other` knows.
    void adopt(const Sensor& other)
    {
        shape = other.shape ? other.shape : shape;
        pixelMm = other.pixelMm ? other.pixelMm : pixelMm;
        model = other.model != nullptr ? other.model : model;
        if (model != nullptr && model->shape() != shape) {
            model = nullptr;
        }
    }
};

Sensor sensorOf(const DetectorKeys& keys)
{
    if (keys.preset) {
        return Sensor::of(detectorModels().at(static_cast<std::size_t>(*keys.preset)));
    }
    Sensor sensor{nullptr, keys.shape, {}};
    if (keys.pixelSizeMm) {
        sensor.pixelMm = {*keys.pixelSizeMm, *keys.pixelSizeMm};
    }
    return sensor;
}

/// "Pilatus CdTe 1M" and "pilatus_1m" give the same: the sensor's material changes no geometry.
std::string plainName(std::string_view name)
{
    std::string plain = lowercase(name);
    std::erase_if(plain, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    if (const std::size_t at = plain.find("cdte"); at != std::string::npos) {
        plain.erase(at, 4);
    }
    return plain;
}

/// The "Key: value" lines of a pyFAI geometry, in metres and radians. The last of a key counts.
class PoniFile {
public:
    explicit PoniFile(std::string_view text)
    {
        for (const auto part : std::views::split(text, '\n')) {
            const std::string_view line = trimmed({part.begin(), part.end()});
            if (const std::size_t colon = line.find(':');
                colon != std::string_view::npos && !line.starts_with('#')) {
                entries_[lowercase(trimmed(line.substr(0, colon)))] =
                    trimmed(line.substr(colon + 1));
            }
        }
        if (has("detector_config")) {
            config_ = nlohmann::json::parse(entries_.at("detector_config"));
        }
        if (numberOr("poni_version", 1) > 2.1) {
            throw InputError("its poni_version is above 2.1. Save it without parallax correction.");
        }
        if (has("splinefile") || configured("splineFile") || configured("splinefile")) {
            throw InputError(
                "it corrects distortion by a spline, which Trigon cannot do. Undistort "
                "the image and calibrate again.");
        }
    }

    [[nodiscard]] bool has(const std::string& key) const
    {
        const auto entry = entries_.find(key);
        return entry != entries_.end() && !entry->second.empty() && entry->second != "None";
    }

    [[nodiscard]] double number(const std::string& key) const
    {
        const std::string text = has(key) ? entries_.at(key) : "";
        double value = 0;
        const char* const end = text.data() + text.size();
        if (text.empty()) {
            throw InputError(
                fmt::format("it gives no number for \"{}\". Is it a pyFAI file?", key));
        }
        if (std::from_chars(&text[text[0] == '+' ? 1 : 0], end, value).ptr != end ||
            !std::isfinite(value)) {
            throw InputError(
                fmt::format("\"{}\" is {:?}. Write a bare number such as 0.5 or 1e-10, "
                            "in metres or radians.",
                            key, text.substr(0, 40)));
        }
        return value;
    }

    [[nodiscard]] double numberOr(const std::string& key, double fallback) const
    {
        return has(key) ? number(key) : fallback;
    }

    [[nodiscard]] Sensor sensor() const
    {
        Sensor named;
        for (const DetectorModel& model : detectorModels()) {
            if (has("detector") && plainName(entries_.at("detector")) == plainName(model.name)) {
                named = Sensor::of(model);
            }
        }
        Sensor stated;
        if (configured("max_shape")) {
            stated.shape = config_["max_shape"].get<std::array<int, 2>>();
        }
        if (configured("pixel1") && configured("pixel2")) {
            stated.pixelMm = {config_["pixel1"].get<double>() * mmPerMetre,
                              config_["pixel2"].get<double>() * mmPerMetre};
        } else if (has("pixelsize1")) {
            stated.pixelMm = {number("pixelsize1") * mmPerMetre, number("pixelsize2") * mmPerMetre};
        }
        named.adopt(stated);
        return named;
    }

    /// Orientations 1 and 2 count rows from the far side, 1 and 4 columns.
    [[nodiscard]] DetectorPlane plane(std::array<int, 2> shape, std::array<double, 2> pixel) const
    {
        const int orientation = configured("orientation") ? config_["orientation"].get<int>() : 3;
        if (orientation < 0 || orientation > 4 || number("distance") <= 0) {
            throw InputError("its orientation must be from 1 to 4, and its distance above 0.");
        }
        DetectorPlane flat{mmPerMetre *
                               Vec3d{-number("poni1"), -number("poni2"), number("distance")},
                           {pixel[0], 0, 0},
                           {0, pixel[1], 0}};
        if (orientation == 1 || orientation == 2) {
            flat.corner.x += shape[0] * pixel[0];
            flat.down.x = -pixel[0];
        }
        if (orientation == 1 || orientation == 4) {
            flat.corner.y += shape[1] * pixel[1];
            flat.across.y = -pixel[1];
        }
        const Matrix tilt =
            Matrix::rotation(-numberOr("rot1", 0) / degree, -numberOr("rot2", 0) / degree,
                             numberOr("rot3", 0) / degree);
        return {tilt * flat.corner, tilt * flat.down, tilt * flat.across};
    }

private:
    [[nodiscard]] bool configured(const char* key) const
    {
        return config_.contains(key) && !config_[key].is_null();
    }

    std::map<std::string, std::string> entries_;
    nlohmann::json config_;
};

Instrument calibrated(const DetectorKeys& keys, const PoniFile& poni)
{
    static_cast<void>(poni.number("distance")); // first, to tell that it is a poni file at all
    const Sensor inFile = poni.sensor();
    Sensor sensor = inFile;
    sensor.adopt(sensorOf(keys));
    if (!sensor.shape || !sensor.pixelMm) {
        throw InputError("it does not tell the detector's shape and pixel size. Add a preset, or "
                         "shape and pixel_size_mm.");
    }
    const auto [shape, pixel] = std::pair(*sensor.shape, *sensor.pixelMm);
    if (std::ranges::min(shape) < 1 || std::ranges::min(pixel) <= 0) {
        throw InputError("its detector's shape and pixel size must be above 0.");
    }
    Instrument instrument{Detector(shape, poni.plane(shape, pixel)), sensor.model};
    if (poni.has("wavelength")) {
        instrument.wavelength = poni.number("wavelength") * 1e9;
    }
    if (inFile.shape.value_or(shape) != shape ||
        std::abs(inFile.pixelMm.value_or(pixel)[0] / pixel[0] - 1) > 1e-6) {
        instrument.warnings.emplace_back(
            "The poni file describes another detector than the job. The job's is used.");
    }
    if (keys.distanceMm || keys.beamCenter) {
        instrument.warnings.emplace_back("The poni file replaces distance_mm and beam_center.");
    }
    return instrument;
}

} // namespace

Instrument makeInstrument(const DetectorKeys& keys, std::string_view poniText)
{
    if (keys.type == DetectorType::Angles) {
        return {Detector(*keys.alphaF, *keys.phiF)};
    }
    if (!keys.poni) {
        const Sensor sensor = sensorOf(keys);
        const double pixel = sensor.pixelMm->front();
        const auto [row, column] = *keys.beamCenter;
        const DetectorPlane plane{
            {-row * pixel, -column * pixel, *keys.distanceMm}, {pixel, 0, 0}, {0, pixel, 0}};
        return {Detector(*sensor.shape, plane), sensor.model};
    }
    const std::string name = keys.poni->filename().string();
    try {
        return calibrated(keys, PoniFile(poniText));
    } catch (const InputError& error) {
        throw InputError("detector.poni", name + ": " + error.reason());
    } catch (const nlohmann::json::exception& error) {
        throw InputError("detector.poni",
                         name + ": its Detector_config is damaged: " + error.what());
    }
}

} // namespace trigon::scattering
