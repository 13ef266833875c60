#pragma once

#include "scattering/particle.hpp"

#include <optional>
#include <vector>

namespace trigon::scattering {

enum class StructureType : std::uint8_t { Lattice, RadialParacrystal, Paracrystal2d };
Choices<StructureType> choices(StructureType tag);

/// How a layout's particles are ordered. The first two vectors are horizontal.
struct Structure {
    StructureType type = StructureType::Lattice;
    std::vector<std::array<double, 3>> vectors;
    std::vector<int> counts; ///< one for each vector; a paracrystal may have none, and no end
    double distance = 20;
    double sigma = 2;
    std::optional<int> count;
    std::optional<double> dampingLength;
    int orientations = 1;
    double jitter = 0;
};
void describe(Schema<Structure>& schema);

/// Particles that interfere with each other. Layouts add incoherently.
struct Layout {
    std::optional<double> density;
    std::optional<Structure> structure;
    std::vector<Particle> particles;

    /// Particles, or columns of a 3D lattice, per square nanometre.
    [[nodiscard]] double areaDensity() const;
    /// The shifts of a particle's copies along a lattice's third vector; else only zero.
    [[nodiscard]] std::vector<Vec3d> column() const;
};
void describe(Schema<Layout>& schema);

} // namespace trigon::scattering
