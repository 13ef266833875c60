#include "app/scatter/shot.hpp"

#include "views/number_text.hpp"

#include <set>

namespace trigon::app::scatter {
namespace {

using namespace scattering;

Detector detectorOf(const Frame& frame, const DetectorKeys& keys)
{
    if (keys.type == DetectorType::Angles) {
        return {*keys.alphaF, *keys.phiF};
    }
    const Array::Shape& shape = frame.at("mask").shape();
    const Array& plane = frame.at("detector_plane");
    const auto row = [&](std::size_t i) {
        return Vec3d{plane.at(3 * i), plane.at(3 * i + 1), plane.at(3 * i + 2)};
    };
    return {{static_cast<int>(shape.at(0)), static_cast<int>(shape.at(1))},
            DetectorPlane{row(0), row(1), row(2)}};
}

std::set<std::string> materialsInUse(const GisaxsJob& job)
{
    const std::vector<std::string> media = job.media();
    std::set<std::string> names(media.begin(), media.end());
    for (const Layout& layout : job.layouts) {
        for (const Particle& particle : layout.particles) {
            names.insert({particle.material, particle.core ? particle.core->material : "vacuum"});
        }
    }
    return names;
}

} // namespace

Vec3d Shot::directBeam() const
{
    return rayAt(-beam.alphaI, 0);
}

Vec3d Shot::specularBeam() const
{
    return rayAt(beam.alphaI, 0);
}

int shotCount(const Frame& frame)
{
    const Array::Shape& shape = frame.at("intensity").shape();
    return shape.size() == 3 ? static_cast<int>(shape.front()) : 1;
}

Shot shotOf(const Frame& frame, const GisaxsJob& job, int index)
{
    const auto step = static_cast<std::size_t>(frame.attributes["scan_step"].numberOr(index));
    Shot shot{detectorOf(frame, job.detector), job.beams().at(step), frame.at("intensity"),
              frame.at("mask")};
    shot.detector.aim(shot.beam.alphaI);
    const std::size_t pixels = shot.detector.pixels();
    if (shot.gaps.size() != pixels || shot.intensity.size() != pixels * shotCount(frame)) {
        throw Error("Its images do not have the shape of its detector.");
    }
    if (shot.intensity.shape().size() == 3) {
        const auto part = shot.intensity.values<float>().subspan(index * pixels, pixels);
        shot.intensity = {std::vector(part.begin(), part.end()), shot.gaps.shape(), "1/sr"};
    }
    for (const std::string& name : materialsInUse(job)) {
        const double delta = frame.at("materials/" + name).at(2 * index);
        if (delta > 0) {
            shot.criticalAngles[name] = std::acos(1 - delta) / degree;
        }
    }
    return shot;
}

QStringList scanLabels(const GisaxsJob& job)
{
    const int parameter = static_cast<int>(job.scan->parameter);
    const QString name = QStringList{"αi", "rotation", "energy"}.at(parameter);
    const QString unit = job.scan->parameter == ScanParameter::EnergyKev ? "keV" : "deg";
    QStringList labels;
    for (const double value : job.scan->steps()) {
        labels << name + ' ' + views::quantityText(value, unit);
    }
    return labels;
}

Array sampleOf(std::span<const float> values)
{
    const std::size_t stride = (values.size() / 100'000) | 1U;
    std::vector<float> sample{0};
    for (const float value : values) {
        sample.front() = value > sample.front() ? value : sample.front();
    }
    for (std::size_t index = 0; index < values.size(); index += stride) {
        sample.push_back(values[index]);
    }
    return Array(std::move(sample));
}

Vec3d rayAt(double alpha, double phi)
{
    const double level = std::cos(alpha * degree);
    return {level * std::cos(phi * degree), level * std::sin(phi * degree),
            std::sin(alpha * degree)};
}

double alphaOf(Vec3d ray)
{
    return std::asin(ray.z) / degree;
}

double phiOf(Vec3d ray)
{
    return std::atan2(ray.y, ray.x) / degree;
}

} // namespace trigon::app::scatter
