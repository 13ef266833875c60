#include "scattering/scene.hpp"

#include "core/memory.hpp"
#include "core/text.hpp"

#include <fmt/format.h>
#include <xraylib.h>

#include <set>

namespace trigon::scattering {
namespace {

RefractiveIndex tabulatedIndex(const Material& material, double wavelength)
{
    const double energy = planckTimesLight / wavelength;
    const auto lookUp = [&](auto part) {
        xrl_error* error = nullptr;
        const double value = part(material.formula.c_str(), energy, *material.density, &error);
        if (error != nullptr) {
            const std::string message = error->message;
            xrl_error_free(error);
            throw InputError("formula", fmt::format("xraylib has no value for \"{}\" at {:.4g} keV "
                                                    "({}). Check it, or give delta and beta.",
                                                    material.formula, energy, message));
        }
        return value;
    };
    return {1 - lookUp(Refractive_Index_Re), lookUp(Refractive_Index_Im)};
}

class SceneBuilder {
public:
    SceneBuilder(const GisaxsJob& job, const Beam& beam, Workshop& workshop)
        : workshop_(&workshop), wavelength_(beam.wavelength),
          turn_(Matrix::rotation(0, 0, beam.sampleRotation - beam.azimuth)),
          interfaces_(job.interfaces()), media_(job.media()),
          indices_(refractiveIndices(job, beam.wavelength))
    {
    }

    Population populate(const Layout& layout, std::size_t layoutIndex)
    {
        Population population{layout.areaDensity(), layout.structure};
        for (std::size_t i = 0; layout.structure && i < layout.structure->vectors.size(); ++i) {
            const Vec3d turned = turn_ * toVector(layout.structure->vectors[i]);
            population.structure->vectors[i] = {turned.x, turned.y, turned.z};
        }
        for (std::size_t i = 0; i < layout.particles.size(); ++i) {
            const std::string key = fmt::format("layout.{}.particle.{}", layoutIndex, i);
            try {
                addVariants(layout.particles[i], layout.column(), key, population.variants);
            } catch (const InputError& error) {
                throw error.under(key);
            }
        }
        double total = 0;
        for (const Variant& variant : population.variants) {
            total += variant.weight;
        }
        for (Variant& variant : population.variants) {
            variant.weight /= total;
        }
        return population;
    }

private:
    void addVariants(const Particle& particle, const std::vector<Vec3d>& column,
                     const std::string& key, std::vector<Variant>& variants)
    {
        hosts_.clear();
        bool visible = false;
        const std::vector<Particle> samples = particle.variants();
        requireMemory(1e3 * static_cast<double>(samples.size() * column.size()),
                      "So many particles", "Lower the counts.");
        for (const Particle& sample : samples) {
            workshop_->context().sink().throwIfCancelled();
            Variant variant{sample.abundance};
            for (const Vec3d& shift : column) {
                addPieces(sample, Placement{turn_, turn_ * shift} * sample.placement(), variant);
            }
            visible = visible || !variant.pieces.empty();
            if (variant.weight > 0) {
                variants.push_back(std::move(variant));
            }
        }
        std::vector<std::string> hosts(hosts_.size());
        std::ranges::transform(hosts_, hosts.begin(),
                               [this](int medium) { return nameOf(medium); });
        workshop_->log(fmt::format("{} ({}) lies in {}.", key, particle.material,
                                   hosts.empty() ? "no medium" : join(hosts, ", ")));
        if (!visible) {
            workshop_->warn(key, fmt::format("{} has no contrast against its host, so it scatters "
                                             "nothing. Check its material and position.",
                                             key));
        }
    }

    void addPieces(const Particle& particle, const Placement& placement, Variant& variant)
    {
        const auto add = [&](const Part& part, const std::string& inner, const std::string& outer) {
            const std::complex<double> step =
                indices_.at(inner).susceptibility() - indices_.at(outer).susceptibility();
            if (step != 0.0) {
                variant.pieces.push_back(
                    {part.medium, part.solid, pi / (wavelength_ * wavelength_) * step});
            }
        };
        for (const Part& part :
             workshop_->cut(particle.shape, particle.method, placement, interfaces_)) {
            hosts_.insert(part.medium);
            add(part, particle.material, media_[part.medium]);
        }
        if (const auto& core = particle.core) {
            const Method method =
                core->shape.type == ShapeType::Mesh ? particle.method : Method::Exact;
            const Placement inside = placement * Placement{{}, toVector(core->position)};
            for (const Part& part : workshop_->cut(core->shape, method, inside, interfaces_)) {
                add(part, core->material, particle.material);
            }
        }
    }

    [[nodiscard]] std::string nameOf(int medium) const
    {
        if (medium == 0) {
            return "the vacuum";
        }
        return medium + 1 == std::ssize(media_)
                   ? fmt::format("the substrate ({})", media_[medium])
                   : fmt::format("layer.{} ({})", medium - 1, media_[medium]);
    }

    Workshop* workshop_;
    double wavelength_;
    Matrix turn_;
    std::vector<double> interfaces_;
    std::vector<std::string> media_;
    std::map<std::string, RefractiveIndex> indices_;
    std::set<int> hosts_; ///< of the particle at hand
};

} // namespace

std::map<std::string, RefractiveIndex> refractiveIndices(const GisaxsJob& job, double wavelength)
{
    std::map<std::string, RefractiveIndex> indices{{"vacuum", {}}};
    for (const auto& [name, material] : job.materials) {
        try {
            indices[name] = material.delta ? RefractiveIndex{*material.delta, *material.beta}
                                           : tabulatedIndex(material, wavelength);
        } catch (const InputError& error) {
            throw error.under("materials." + name);
        }
    }
    return indices;
}

std::vector<Medium> mediaOf(const GisaxsJob& job, double wavelength)
{
    const auto indices = refractiveIndices(job, wavelength);
    std::vector<Medium> media(1);
    double top = 0;
    for (const Layer& layer : job.layers) {
        media.push_back(
            {indices.at(layer.material).susceptibility(), top, layer.thickness, layer.roughness});
        top -= layer.thickness;
    }
    media.push_back(
        {indices.at(job.substrate.material).susceptibility(), top, 0, job.substrate.roughness});
    return media;
}

Scene buildScene(const GisaxsJob& job, const Beam& beam, Workshop& workshop)
{
    Scene scene{beam, mediaOf(job, beam.wavelength)};
    SceneBuilder builder(job, beam, workshop);
    for (std::size_t i = 0; i < job.layouts.size(); ++i) {
        scene.populations.push_back(builder.populate(job.layouts[i], i));
    }
    return scene;
}

} // namespace trigon::scattering
