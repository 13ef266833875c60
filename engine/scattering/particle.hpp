#pragma once

#include "scattering/matrix.hpp"
#include "scattering/shape.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace trigon::scattering {

enum class DistributionType : std::uint8_t { Gaussian, Lognormal, Uniform };
Choices<DistributionType> choices(DistributionType tag);

/// The spread of one of a particle's parameters.
struct Distribution {
    struct Sample {
        double value = 0;
        double weight = 0;
    };

    std::string parameter;
    DistributionType type = DistributionType::Gaussian;
    int count = 5;
    double mean = 1;
    double median = 1;
    double sigma = 0.1;
    double span = 2;
    double min = 0;
    double max = 1;

    /// The weights add up to 1.
    [[nodiscard]] std::vector<Sample> samples() const;
};
void describe(Schema<Distribution>& schema);

/// A second solid inside a particle, placed in the particle's own frame.
struct Core {
    Shape shape;
    std::string material;
    std::array<double, 3> position{};
};
void describe(Schema<Core>& schema);

struct Particle {
    Shape shape;
    std::string material;
    std::array<double, 3> rotation{};
    std::array<double, 3> position{};
    double scale = 1;
    double abundance = 1;
    Method method = Method::Exact;
    std::optional<Core> core;
    std::vector<Distribution> distribution;

    /// From the particle's own frame to the sample's.
    [[nodiscard]] Placement placement() const;
    /// One particle for each combination of the distributions' samples. They share the abundance.
    [[nodiscard]] std::vector<Particle> variants() const;
};
void describe(Schema<Particle>& schema);

} // namespace trigon::scattering
