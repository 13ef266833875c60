#include "scattering/material.hpp"

namespace trigon::scattering {

void describe(Schema<Material>& schema)
{
    schema.add("formula", &Material::formula, "Formula").help("Such as SiO2, with a density.");
    schema.add("density", &Material::density, "Density")
        .unit(Unit::GramPerCubicCentimetre)
        .above(0);
    schema.add("delta", &Material::delta, "δ")
        .above(-1)
        .below(1)
        .help("n = 1 - δ + iβ, in place of a formula.");
    schema.add("beta", &Material::beta, "β").atLeast(0);
    schema.check([](const Material& m) {
        const bool byIndex = m.delta && m.beta && m.formula.empty() && !m.density;
        const bool byFormula = !m.delta && !m.beta && !m.formula.empty() && m.density;
        if (!byIndex && !byFormula) {
            throw InputError("a material takes either delta and beta, or formula and density.");
        }
    });
}

} // namespace trigon::scattering
