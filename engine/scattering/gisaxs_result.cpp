#include "scattering/gisaxs_result.hpp"

#include "core/memory.hpp"
#include "core/parallel_for.hpp"
#include "scattering/rays.hpp"

namespace trigon::scattering {
namespace {

/// The names and units of the maps, in the order in which `addMaps` fills them.
constexpr std::array<std::pair<const char*, const char*>, 7> mapNames{{{"solid_angle", "sr"},
                                                                       {"counts", "photons"},
                                                                       {"alpha_f", "deg"},
                                                                       {"phi_f", "deg"},
                                                                       {"qx", "1/nm"},
                                                                       {"qy", "1/nm"},
                                                                       {"qz", "1/nm"}}};

Array planeArray(const DetectorPlane& plane)
{
    std::vector<double> numbers;
    for (const Vec3d& vector : {plane.corner, plane.down, plane.across}) {
        numbers.insert(numbers.end(), {vector.x, vector.y, vector.z});
    }
    return {std::move(numbers), {3, 3}, "mm"};
}

} // namespace

GisaxsResult::GisaxsResult(const GisaxsJob& job, const Instrument& instrument) : job_(&job)
{
    const Detector& detector = instrument.detector;
    requireMemory(bytes(job, detector) + 20 * static_cast<double>(detector.pixels()), "This result",
                  "Use fewer pixels or scan steps, or set maps = false.");
    const Array::Shape shape{static_cast<std::size_t>(detector.rows()),
                             static_cast<std::size_t>(detector.columns())};
    fixed_.put("mask", {instrument.model != nullptr ? gapMask(*instrument.model)
                                                    : std::vector<std::uint8_t>(detector.pixels()),
                        shape, ""});
    if (detector.plane()) {
        fixed_.put("detector_plane", planeArray(*detector.plane()));
    }
    if (job.scan) {
        const std::size_t total = job.scan->steps().size() * detector.pixels();
        intensity_.reserve(total);
        for (Image& map : maps_) {
            map.reserve(job.maps ? total : 0);
        }
    }
}

double GisaxsResult::bytes(const GisaxsJob& job, const Detector& detector)
{
    const double frames = job.scan ? static_cast<double>(job.scan->steps().size()) : 1;
    const double images = job.maps ? 1 + mapNames.size() : 1;
    return static_cast<double>(detector.pixels()) * (1 + sizeof(float) * frames * images);
}

void GisaxsResult::blankGaps(Image& intensity) const
{
    const auto mask = fixed_.at("mask").values<std::uint8_t>();
#pragma omp parallel for
    for (std::size_t pixel = 0; pixel < mask.size(); ++pixel) {
        if (mask[pixel] != 0) {
            intensity[pixel] = std::numeric_limits<float>::quiet_NaN();
        }
    }
}

void GisaxsResult::addMaps(const Beam& beam, const Detector& detector, const Image& intensity)
{
    const std::size_t start = frames_ * intensity.size();
    for (Image& map : maps_) {
        map.resize(start + intensity.size());
    }
    const Vec3d incident{std::cos(beam.alphaI * degree), 0, -std::sin(beam.alphaI * degree)};
    const double flux = job_->beam.photons / -incident.z;
    const double k = beam.wavenumber();
    parallelFor(0, detector.rows(), [&](std::int64_t line) {
        const auto row = static_cast<int>(line);
        for (int column = 0; column < detector.columns(); ++column) {
            const std::size_t pixel = line * detector.columns() + column;
            const Vec3d ray = detector.direction({row + 0.5, column + 0.5});
            const Vec3d q = k * (ray - incident);
            const double solidAngle = detector.solidAngle(row, column);
            const std::array values{
                solidAngle,
                flux * intensity[pixel] * solidAngle,
                std::asin(ray.z) / degree,
                (ray.x > 0 ? std::atan(ray.y / ray.x) : std::atan2(ray.y, ray.x)) / degree,
                q.x,
                q.y,
                q.z};
            for (std::size_t map = 0; map < values.size(); ++map) {
                maps_[map][start + pixel] = static_cast<float>(values[map]);
            }
        }
    });
}

void GisaxsResult::add(const Beam& beam, const Detector& detector, Image intensity)
{
    blankGaps(intensity);
    if (job_->maps) {
        addMaps(beam, detector, intensity);
    }
    if (job_->scan) {
        intensity_.insert(intensity_.end(), intensity.begin(), intensity.end());
    } else {
        intensity_ = std::move(intensity);
    }
    reflectivity_.push_back(
        std::norm(incidentWaves(mediaOf(*job_, beam.wavelength), beam).front().up));
    for (const auto& [name, index] : refractiveIndices(*job_, beam.wavelength)) {
        materials_[name].insert(materials_[name].end(), {index.delta, index.beta});
    }
    ++frames_;
}

Frame GisaxsResult::picture(std::int64_t step, const Beam& beam, Image intensity) const
{
    blankGaps(intensity);
    Frame frame = fixed_;
    frame.put("intensity", {std::move(intensity), fixed_.at("mask").shape(), "1/sr"});
    for (const auto& [name, index] : refractiveIndices(*job_, beam.wavelength)) {
        frame.put("materials/" + name, Array(std::vector{index.delta, index.beta}));
    }
    frame.attributes.set("scan_step", step);
    return frame;
}

Frame GisaxsResult::finish()
{
    const auto scanned = [this](Array::Shape shape) {
        if (job_->scan) {
            shape.insert(shape.begin(), frames_);
        }
        return shape;
    };
    Frame result = fixed_;
    const Array::Shape images = scanned(fixed_.at("mask").shape());
    result.put("intensity", {std::move(intensity_), images, "1/sr"});
    for (std::size_t map = 0; job_->maps && map < maps_.size(); ++map) {
        result.put(mapNames[map].first, {std::move(maps_[map]), images, mapNames[map].second});
    }
    result.put("reflectivity", {std::move(reflectivity_), scanned({}), ""});
    for (auto& [name, values] : materials_) {
        result.put("materials/" + name, {std::move(values), scanned({2}), ""});
    }
    if (job_->scan) {
        const bool energy = job_->scan->parameter == ScanParameter::EnergyKev;
        result.put("scan_values", Array(job_->scan->steps(), energy ? "keV" : "deg"));
    }
    return result;
}

} // namespace trigon::scattering
