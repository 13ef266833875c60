#include "scattering/gisaxs_job.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::scattering {
namespace {

void checkScan(const Scan& scan)
{
    if (scan.values.empty() != scan.axis.has_value()) {
        throw InputError("values", "a scan takes either values or an axis.");
    }
    const Field& scanned = *schemaOf<BeamKeys>().field().find(choiceName(scan.parameter));
    try {
        for (const double value : scan.steps()) {
            static_cast<void>(complete(scanned, value));
        }
    } catch (const InputError& error) {
        throw InputError(scan.axis ? "axis" : "values", scanned.key + ' ' + error.reason());
    }
}

void checkBeam(const GisaxsJob& job)
{
    const auto scanned = [&](ScanParameter key) { return job.scan && job.scan->parameter == key; };
    if (job.beam.wavelength && job.beam.energyKev) {
        throw InputError("beam.energy_kev", "give either wavelength or energy_kev, not both.");
    }
    if (!job.beam.wavelength && !job.beam.energyKev && !scanned(ScanParameter::EnergyKev)) {
        throw InputError("beam.wavelength", "is required, or energy_kev in its place.");
    }
    if (!job.beam.alphaI && !scanned(ScanParameter::AlphaI)) {
        throw InputError("beam.alpha_i", "is required (the angle of incidence).");
    }
}

void checkMaterials(const GisaxsJob& job)
{
    std::vector<std::string> names{"vacuum"};
    for (const auto& [name, material] : job.materials) {
        if (name == "vacuum") {
            throw InputError("materials.vacuum", "is predefined. Choose another name.");
        }
        if (name.empty() || name == "." || name.find('/') != std::string::npos) {
            throw InputError("materials", fmt::format("\"{}\" cannot name a dataset. Choose a "
                                                      "name without slashes.",
                                                      name));
        }
        names.push_back(name);
    }
    const auto require = [&](const std::string& key, const std::string& name) {
        if (std::ranges::count(names, name) == 0) {
            throw InputError(key + ".material", fmt::format("\"{}\" is not in [materials]. {}",
                                                            name, suggestName(name, names)));
        }
    };
    for (std::size_t i = 0; i < job.layers.size(); ++i) {
        require(fmt::format("layer.{}", i), job.layers[i].material);
    }
    require("substrate", job.substrate.material);
    for (std::size_t i = 0; i < job.layouts.size(); ++i) {
        for (std::size_t j = 0; j < job.layouts[i].particles.size(); ++j) {
            const Particle& particle = job.layouts[i].particles[j];
            const std::string key = fmt::format("layout.{}.particle.{}", i, j);
            require(key, particle.material);
            if (particle.core) {
                require(key + ".core", particle.core->material);
            }
        }
    }
}

} // namespace

void describe(Schema<BeamKeys>& schema)
{
    schema.add("wavelength", &BeamKeys::wavelength, "Wavelength").unit(Unit::Nanometre).above(0);
    schema.add("energy_kev", &BeamKeys::energyKev, "Energy")
        .unit(Unit::KiloElectronVolt)
        .above(0)
        .help("In place of the wavelength.");
    schema.add("alpha_i", &BeamKeys::alphaI, "Incidence αi").unit(Unit::Degree).above(0).atMost(90);
    schema.add("sample_rotation", &BeamKeys::sampleRotation, "Sample rotation")
        .unit(Unit::Degree)
        .help("Turns particles, positions and lattices about +z.");
    schema.add("photons", &BeamKeys::photons, "Photons").atLeast(0).advanced();
    schema.add("divergence", &BeamKeys::divergence, "Divergence")
        .unit(Unit::Degree)
        .range(0, 5)
        .orSingle()
        .advanced()
        .help("Vertical and horizontal rms. Each that is not 0 takes five times as long.");
    schema.add("bandwidth", &BeamKeys::bandwidth, "Bandwidth")
        .range(0, 0.2)
        .advanced()
        .help("The rms of the wavelength over its mean. It takes five times as long.");
}

void describe(Schema<Layer>& schema)
{
    schema.add("material", &Layer::material, "Material").required().editor("material");
    schema.add("thickness", &Layer::thickness, "Thickness")
        .unit(Unit::Nanometre)
        .above(0)
        .required();
    schema.add("roughness", &Layer::roughness, "Roughness")
        .unit(Unit::Nanometre)
        .atLeast(0)
        .help("The rms of the upper face.");
}

void describe(Schema<Substrate>& schema)
{
    schema.add("material", &Substrate::material, "Material").required().editor("material");
    schema.add("roughness", &Substrate::roughness, "Roughness").unit(Unit::Nanometre).atLeast(0);
}

Choices<ScanParameter> choices(ScanParameter /*tag*/)
{
    return {{ScanParameter::AlphaI, "alpha_i", "Incidence αi"},
            {ScanParameter::SampleRotation, "sample_rotation", "Sample rotation"},
            {ScanParameter::EnergyKev, "energy_kev", "Energy"}};
}

void describe(Schema<Scan>& schema)
{
    schema.add("parameter", &Scan::parameter, "Parameter").required();
    schema.add("values", &Scan::values, "Values");
    schema.add("axis", &Scan::axis, "Axis").help("Its bin centres, in place of values.");
    schema.check(checkScan);
}

std::vector<double> Scan::steps() const
{
    std::vector<double> all = values;
    for (int bin = 0; axis && bin < axis->size(); ++bin) {
        all.push_back(axis->centre(bin));
    }
    return all;
}

Choices<Term> choices(Term /*tag*/)
{
    return {{Term::All, "all", "All four terms"},
            {Term::Neither, "tt", "Not reflected (Ti Tf)"},
            {Term::Before, "rt", "Reflected before (Ri Tf)"},
            {Term::After, "tr", "Reflected after (Ti Rf)"},
            {Term::Both, "rr", "Reflected twice (Ri Rf)"}};
}

void describe(Schema<GisaxsJob>& schema)
{
    schema.add("evaluation", &GisaxsJob::evaluation, "Evaluation")
        .group("Calculation")
        .advanced()
        .help("Automatic interpolates form factors where that is faster, and checks the result.");
    schema.add("term", &GisaxsJob::term, "DWBA term").group("Calculation").advanced();
    schema.add("maps", &GisaxsJob::maps, "Pixel maps")
        .group("Calculation")
        .advanced()
        .help("Whether the result holds each pixel's counts, solid angle, angles and q.");
    schema.add("beam", &GisaxsJob::beam, "Beam").required().editor("beam");
    schema.add("layout", &GisaxsJob::layouts, "Layouts");
    schema.add("layer", &GisaxsJob::layers, "Layers").help("The top one first.");
    schema.add("substrate", &GisaxsJob::substrate, "Substrate").required();
    schema.add("materials", &GisaxsJob::materials, "Materials").help("\"vacuum\" is predefined.");
    schema.add("detector", &GisaxsJob::detector, "Detector").required().editor("detector");
    schema.add("scan", &GisaxsJob::scan, "Scan").help("One frame for each value of a beam key.");
    schema.check(checkBeam);
    schema.check(checkMaterials);
}

std::vector<Beam> GisaxsJob::beams() const
{
    const Beam fixed{beam.wavelength.value_or(planckTimesLight / beam.energyKev.value_or(1)),
                     beam.alphaI.value_or(0), beam.sampleRotation};
    if (!scan) {
        return {fixed};
    }
    std::vector<Beam> all;
    for (const double value : scan->steps()) {
        Beam& step = all.emplace_back(fixed);
        if (scan->parameter == ScanParameter::AlphaI) {
            step.alphaI = value;
        } else if (scan->parameter == ScanParameter::SampleRotation) {
            step.sampleRotation = value;
        } else {
            step.wavelength = planckTimesLight / value;
        }
    }
    return all;
}

std::vector<double> GisaxsJob::interfaces() const
{
    std::vector<double> heights{0};
    for (const Layer& layer : layers) {
        heights.push_back(heights.back() - layer.thickness);
    }
    return heights;
}

std::vector<std::string> GisaxsJob::media() const
{
    std::vector<std::string> names{"vacuum"};
    std::ranges::transform(layers, std::back_inserter(names), &Layer::material);
    names.push_back(substrate.material);
    return names;
}

std::vector<Shape> GisaxsJob::shapes() const
{
    std::vector<Shape> all;
    for (const Layout& layout : layouts) {
        for (const Particle& particle : layout.particles) {
            all.push_back(particle.shape);
            if (particle.core) {
                all.push_back(particle.core->shape);
            }
        }
    }
    return all;
}

const JobKind& gisaxsKind()
{
    static const JobKind kind = declareJob<GisaxsJob>(
        "gisaxs", "Grazing-incidence X-ray scattering from particles on and in layers", R"(
[beam]
energy_kev = 10.0
alpha_i = 0.2

[[layout]]
density = 1e-4
[[layout.particle]]
shape = { type = "pyramid", length = 20.0, width = 20.0, height = 8.0, angle = 54.73 }
material = "gold"

[substrate]
material = "silicon"

[materials]
gold = { formula = "Au", density = 19.3 }
silicon = { formula = "Si", density = 2.33 }

[detector]
type = "flat"
preset = "pilatus_1m"
distance_mm = 2200.0
beam_center = [960.0, 420.0]
)");
    return kind;
}

} // namespace trigon::scattering
