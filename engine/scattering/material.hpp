#pragma once

#include "core/schema.hpp"

#include <complex>
#include <optional>
#include <string>

namespace trigon::scattering {

/// hc in keV nm: wavelength = hc / energy.
constexpr double planckTimesLight = 1.23984198;

/// n = 1 - delta + i beta.
struct RefractiveIndex {
    double delta = 0;
    double beta = 0;

    /// n² - 1, without the cancellation.
    [[nodiscard]] std::complex<double> susceptibility() const
    {
        return {delta * (delta - 2) - beta * beta, 2 * beta * (1 - delta)};
    }
};

/// Either `delta` and `beta`, or `formula` and `density`.
struct Material {
    std::optional<double> delta;
    std::optional<double> beta;
    std::string formula;
    std::optional<double> density;
};
void describe(Schema<Material>& schema);

} // namespace trigon::scattering

/// As for any described struct, but it names an editor.
template <>
struct trigon::Codec<trigon::scattering::Material> {
    static void declare(Field& field)
    {
        field = schemaOf<scattering::Material>().field();
        field.editor = "optical_constants";
    }
    static scattering::Material read(const Value& value, const std::filesystem::path& directory)
    {
        return schemaOf<scattering::Material>().read(value, directory);
    }
};
