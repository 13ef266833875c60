#include "scattering/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::scattering {
namespace {

constexpr int tallestColumn = 100000;

double cellArea(const Structure& structure)
{
    return length(cross(toVector(structure.vectors[0]), toVector(structure.vectors[1])));
}

void checkVectors(const Structure& structure)
{
    const std::size_t vectors = structure.vectors.size();
    const bool lattice = structure.type == StructureType::Lattice;
    if (lattice && (vectors < 1 || vectors > 3)) {
        throw InputError("vectors", "a lattice takes one to three vectors.");
    }
    if (structure.type == StructureType::Paracrystal2d && vectors != 2) {
        throw InputError("vectors", "a 2D paracrystal takes two vectors.");
    }
    if (structure.counts.size() != vectors && (lattice || !structure.counts.empty())) {
        throw InputError("counts",
                         fmt::format("must list one count for each of the {} vectors.", vectors));
    }
    for (std::size_t i = 0; i < vectors; ++i) {
        if (length(toVector(structure.vectors[i])) == 0) {
            throw InputError(fmt::format("vectors.{}", i), "has no length.");
        }
        if (i < 2 && structure.vectors[i][2] != 0) {
            throw InputError(fmt::format("vectors.{}", i),
                             "must be horizontal: only a lattice's third vector may rise.");
        }
    }
    if (vectors == 3 && structure.counts[2] > tallestColumn) {
        throw InputError("counts.2", fmt::format("must be at most {}.", tallestColumn));
    }
}

void checkLayout(const Layout& layout)
{
    if (std::ranges::none_of(layout.particles, [](const auto& p) { return p.abundance > 0; })) {
        throw InputError("particle", "needs a particle whose abundance is above 0.");
    }
    const bool hasCell = layout.structure && layout.structure->vectors.size() >= 2;
    if (!layout.density && (!hasCell || cellArea(*layout.structure) == 0)) {
        throw InputError("density", "is required unless two structure vectors span a cell.");
    }
}

} // namespace

Choices<StructureType> choices(StructureType /*tag*/)
{
    return {{StructureType::Lattice, "lattice", "Lattice"},
            {StructureType::RadialParacrystal, "radial_paracrystal", "Radial paracrystal"},
            {StructureType::Paracrystal2d, "paracrystal_2d", "2D paracrystal"}};
}

void describe(Schema<Structure>& schema)
{
    const std::vector<std::string> withVectors{"lattice", "paracrystal_2d"};
    const std::vector<std::string> paracrystals{"radial_paracrystal", "paracrystal_2d"};
    schema.add("type", &Structure::type, "Type").required();
    schema.add("vectors", &Structure::vectors, "Vectors")
        .editor("lattice")
        .unit(Unit::Nanometre)
        .required()
        .when("type", withVectors)
        .help("The first two are horizontal; a lattice's third stacks copies of the particles.");
    schema.add("counts", &Structure::counts, "Counts")
        .atLeast(1)
        .when("type", withVectors)
        .help("Cells along each vector. Without them a paracrystal has no end.");
    schema.add("distance", &Structure::distance, "Distance")
        .unit(Unit::Nanometre)
        .above(0)
        .required()
        .when("type", {"radial_paracrystal"});
    schema.add("sigma", &Structure::sigma, "Sigma")
        .unit(Unit::Nanometre)
        .atLeast(0)
        .required()
        .when("type", paracrystals)
        .help("The rms error of each step to a neighbour.");
    schema.add("count", &Structure::count, "Count").atLeast(1).when("type", {"radial_paracrystal"});
    schema.add("damping_length", &Structure::dampingLength, "Damping length")
        .unit(Unit::Nanometre)
        .above(0)
        .when("type", paracrystals);
    schema.add("orientations", &Structure::orientations, "Orientations")
        .range(1, 100000)
        .help("Averages over this many turns of the horizontal vectors.");
    schema.add("jitter", &Structure::jitter, "Jitter")
        .unit(Unit::Nanometre)
        .atLeast(0)
        .help("The rms displacement of a particle from its site.");
    schema.check(checkVectors);
}

void describe(Schema<Layout>& schema)
{
    schema.add("density", &Layout::density, "Density")
        .unit(Unit::PerSquareNanometre)
        .atLeast(0)
        .help("Unless given, one for each cell of the structure.");
    schema.add("structure", &Layout::structure, "Structure");
    schema.add("particle", &Layout::particles, "Particles").required();
    schema.check(checkLayout);
}

double Layout::areaDensity() const
{
    return density ? *density : 1 / cellArea(*structure);
}

std::vector<Vec3d> Layout::column() const
{
    std::vector<Vec3d> shifts{{}};
    if (structure && structure->vectors.size() == 3) {
        for (int m = 1; m < structure->counts[2]; ++m) {
            shifts.push_back(static_cast<double>(m) * toVector(structure->vectors[2]));
        }
    }
    return shifts;
}

} // namespace trigon::scattering
