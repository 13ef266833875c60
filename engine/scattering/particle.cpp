#include "scattering/particle.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::scattering {
namespace {

constexpr double mostVariants = 1e6;

void setParameter(Particle& particle, const std::string& name, double value)
{
    if (name == "scale") {
        if (value <= 0) {
            throw InputError(fmt::format(
                "one of its samples is no valid size: scale must be above 0, not {}. Narrow it.",
                value));
        }
        particle.scale = value;
    } else if (name.starts_with("rotation_")) {
        particle.rotation.at(name.back() - 'x') = value;
    } else if (name.starts_with("position_")) {
        particle.position.at(name.back() - 'x') = value;
    } else {
        particle.shape.setSize(name, value);
    }
}

void checkDistributions(const Particle& particle)
{
    std::vector<std::string> names = particle.shape.sizeKeys();
    names.insert(names.end(), {"scale", "rotation_x", "rotation_y", "rotation_z", "position_x",
                               "position_y", "position_z"});
    Particle trial = particle;
    double variants = 1;
    for (std::size_t i = 0; i < particle.distribution.size(); ++i) {
        const Distribution& spread = particle.distribution[i];
        const std::string key = fmt::format("distribution.{}", i);
        if (std::ranges::count(names, spread.parameter) == 0) {
            throw InputError(key + ".parameter",
                             fmt::format("this particle has no \"{}\". {}", spread.parameter,
                                         suggestName(spread.parameter, names)));
        }
        if (std::ranges::count(particle.distribution, spread.parameter, &Distribution::parameter) >
            1) {
            throw InputError(key + ".parameter", "has two distributions. Keep one.");
        }
        try {
            for (const Distribution::Sample& sample : spread.samples()) {
                setParameter(trial, spread.parameter, sample.value);
            }
        } catch (const InputError& error) {
            throw error.under(key);
        }
        variants *= spread.count;
    }
    if (variants > mostVariants) {
        throw InputError("distribution",
                         fmt::format("makes {:.3g} particles; the limit is a million. Lower the "
                                     "counts.",
                                     variants));
    }
}

} // namespace

Choices<DistributionType> choices(DistributionType /*tag*/)
{
    return {{DistributionType::Gaussian, "gaussian", "Gaussian"},
            {DistributionType::Lognormal, "lognormal", "Log-normal"},
            {DistributionType::Uniform, "uniform", "Uniform"}};
}

void describe(Schema<Distribution>& schema)
{
    schema.add("parameter", &Distribution::parameter, "Parameter")
        .required()
        .help("A key of the shape, scale, rotation_x|y|z or position_x|y|z.");
    schema.add("type", &Distribution::type, "Type").required();
    schema.add("count", &Distribution::count, "Samples").range(1, 100000).required();
    schema.add("mean", &Distribution::mean, "Mean").required().when("type", {"gaussian"});
    schema.add("median", &Distribution::median, "Median")
        .above(0)
        .required()
        .when("type", {"lognormal"});
    schema.add("sigma", &Distribution::sigma, "Sigma")
        .atLeast(0)
        .required()
        .when("type", {"gaussian", "lognormal"});
    schema.add("span", &Distribution::span, "Span")
        .range(0, 30)
        .when("type", {"gaussian", "lognormal"})
        .help("The samples reach this many sigmas to either side.");
    schema.add("min", &Distribution::min, "From").required().when("type", {"uniform"});
    schema.add("max", &Distribution::max, "To").required().when("type", {"uniform"});
    schema.check([](const Distribution& spread) {
        if (spread.max < spread.min) {
            throw InputError("max", "must be at least min.");
        }
    });
}

std::vector<Distribution::Sample> Distribution::samples() const
{
    const auto sample = [this](int index) -> Sample {
        if (type == DistributionType::Uniform) {
            return {min + (max - min) * (index + 0.5) / count, 1};
        }
        const double centre = type == DistributionType::Gaussian ? mean : median;
        if (count == 1 || sigma == 0) {
            return {centre, 1};
        }
        const double share = static_cast<double>(index) / (count - 1);
        if (type == DistributionType::Gaussian) {
            const double sigmas = span * (2 * share - 1);
            return {mean + sigmas * sigma, std::exp(-sigmas * sigmas / 2)};
        }
        const double ratio = std::lerp(std::exp(-span * sigma), std::exp(span * sigma), share);
        const double sigmas = std::log(ratio) / sigma;
        return {median * ratio, std::exp(-sigmas * sigmas / 2) / ratio};
    };
    std::vector<Sample> all;
    double total = 0;
    for (int i = 0; i < count; ++i) {
        total += all.emplace_back(sample(i)).weight;
    }
    for (Sample& one : all) {
        one.weight /= total;
    }
    return all;
}

void describe(Schema<Core>& schema)
{
    schema.add("shape", &Core::shape, "Shape").required();
    schema.add("material", &Core::material, "Material").required().editor("material");
    schema.add("position", &Core::position, "Position")
        .unit(Unit::Nanometre)
        .help("In the particle's own frame.");
}

void describe(Schema<Particle>& schema)
{
    schema.add("shape", &Particle::shape, "Shape").required();
    schema.add("material", &Particle::material, "Material").required().editor("material");
    schema.add("rotation", &Particle::rotation, "Rotation")
        .editor("rotation")
        .unit(Unit::Degree)
        .help("About the fixed x, then y, then z axis.");
    schema.add("position", &Particle::position, "Position")
        .editor("position")
        .unit(Unit::Nanometre)
        .help("The surface is at z = 0; below it, a particle is buried.");
    schema.add("scale", &Particle::scale, "Scale").above(0).help("Enlarges particle and core.");
    schema.add("abundance", &Particle::abundance, "Abundance")
        .atLeast(0)
        .advanced()
        .help("Relative to the layout's other particles.");
    schema.add("method", &Particle::method, "Method").advanced();
    schema.add("core", &Particle::core, "Core").advanced();
    schema.add("distribution", &Particle::distribution, "Distributions").advanced();
    schema.check([](const Particle& particle) { checkMethod(particle.shape, particle.method); });
    schema.check(checkDistributions);
}

Placement Particle::placement() const
{
    return {Matrix::rotation(rotation[0], rotation[1], rotation[2]) *
                Matrix::scaling(scale, scale, scale),
            toVector(position)};
}

std::vector<Particle> Particle::variants() const
{
    std::vector<Particle> all{*this};
    all.front().distribution.clear();
    for (const Distribution& spread : distribution) {
        const std::vector<Distribution::Sample> samples = spread.samples();
        std::vector<Particle> product;
        for (const Particle& particle : all) {
            for (const auto& [value, weight] : samples) {
                Particle& variant = product.emplace_back(particle);
                setParameter(variant, spread.parameter, value);
                variant.abundance *= weight;
            }
        }
        all = std::move(product);
    }
    return all;
}

} // namespace trigon::scattering
