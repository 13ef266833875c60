#include "app/scatter/job_edits.hpp"

#include "app/jobs/job_files.hpp"
#include "core/text.hpp"
#include "core/toml.hpp"

namespace trigon::app::scatter {
namespace {

using namespace scattering;

double rounded(double value, int decimals)
{
    const double scale = std::pow(10.0, decimals);
    return std::round(value * scale) / scale + 0.0; // the sum turns -0 into 0
}

} // namespace

void useMesh(JobDocument& document, const std::filesystem::path& file, const Bounds& bounds)
{
    const double size = bounds.diagonal();
    const double scale =
        size >= 5 && size <= 500 ? 1 : std::pow(10, 1 - std::floor(std::log10(size)));
    const bool gisaxs = &document.kind() == &gisaxsKind();
    const std::string particle = gisaxs ? "layout.0.particle.0" : "";
    Value values = document.values();
    if (gisaxs && values.at(particle).isNull()) {
        values.set("layout", Value::List{document.suggestion("layout.0")});
    }
    const auto set = [&](const char* key, Value value) {
        values.setAt(joinKeys(particle, key), std::move(value));
    };
    set("shape", Value::Table{{"type", "mesh"},
                              {"file", pathFrom(document.directory(), file)},
                              {"scale", scale}});
    set("method", lowercase(file.extension().string()).starts_with(".h") ? "centroid" : "exact");
    set("rotation", {});
    if (gisaxs) {
        const Vec3d foot{bounds.centre().x, bounds.centre().y, bounds.low.z};
        set("position", Value::List{rounded(-scale * foot.x, 3), rounded(-scale * foot.y, 3),
                                    std::ceil(-scale * foot.z * 1e3) / 1e3 + 0.0});
        set("distribution", {});
        set("core", {});
    }
    document.setValues(values, "Load mesh");
}

void usePoni(JobDocument& document, const std::filesystem::path& file)
{
    Value values = document.values();
    values.setAt("detector.type", "flat");
    values.setAt("detector.poni", pathFrom(document.directory(), file));
    for (const char* key : {"distance_mm", "beam_center", "preset", "shape", "pixel_size_mm"}) {
        values.setAt(joinKeys("detector", key), {});
    }
    document.setValues(values, "Load geometry");
}

void fitSensor(JobDocument& document, std::array<int, 2> shape)
{
    Value detector = document.values()["detector"];
    if (detector["type"] != Value("flat")) {
        return;
    }
    const auto& models = detectorModels();
    const auto before =
        std::ranges::find(models, detector["preset"].textOr(""), &DetectorModel::name);
    const auto after = std::ranges::find(models, shape, &DetectorModel::shape);
    if (after != models.end() && detector["shape"] != Value(Value::List{shape[0], shape[1]})) {
        detector.set("preset", after->name);
        detector.set("shape", {});
        detector.set("pixel_size_mm", {});
    } else {
        detector.set("preset", {});
        detector.set("shape", Value::List{shape[0], shape[1]});
        if (before != models.end()) {
            detector.set("pixel_size_mm", before->pixelMm);
        }
    }
    document.set("detector", detector);
}

void useSpots(JobDocument& document, const Shot& shot, PixelPoint direct, PixelPoint specular)
{
    Value values = document.values();
    const Detector& detector = shot.detector;
    double angle =
        std::asin(length(cross(detector.direction(direct), detector.direction(specular))));
    if (detector.plane() && values.at("detector.poni").isNull()) {
        const DetectorPlane& plane = *detector.plane();
        const Vec3d apart = (specular.row - direct.row) * plane.down +
                            (specular.column - direct.column) * plane.across;
        angle = std::atan(length(apart) / plane.corner.z);
        values.setAt("detector.beam_center",
                     Value::List{rounded(direct.row, 1), rounded(direct.column, 1)});
    }
    values.setAt("beam.alpha_i", rounded(angle / degree / 2, 4));
    document.setValues(values, "Set αi from two spots");
}

Value suggestedValues()
{
    Value values = parseToml(R"(
scan = { parameter = "alpha_i", axis = { min = 0.05, max = 0.55, count = 10 } }

[detector]
alpha_f = { min = 0.0, max = 3.0, count = 600 }
phi_f = { min = -1.5, max = 1.5, count = 600 }
preset = "pilatus_1m"
distance_mm = 2200.0
beam_center = [960.0, 420.0]

[[layer]]
material = "silicon"
thickness = 20.0

[[layout]]
density = 1e-4
[layout.structure]
type = "radial_paracrystal"
distance = 40.0
sigma = 4.0
vectors = [[40.0, 0.0, 0.0], [0.0, 40.0, 0.0]]
counts = [10, 10]

[[layout.particle]]
material = "gold"
core = { shape = { type = "sphere", radius = 3.0 }, material = "silicon" }
[layout.particle.shape]
type = "sphere"
radius = 6.0
length = 20.0
width = 20.0
height = 8.0
angle = 60.0
sides = 6
edge = 8.0
[[layout.particle.distribution]]
parameter = "scale"
type = "gaussian"
count = 7
mean = 1.0
median = 1.0
sigma = 0.1
min = 0.8
max = 1.2
)");
    const Value shape = values.at("layout.0.particle.0.shape");
    values.set("shape", shape);
    values.setAt("layout.0.particle.0.core.shape", shape);
    values.setAt("layout.0.particle.0.core.shape.radius", 3.0);
    return values;
}

} // namespace trigon::app::scatter
