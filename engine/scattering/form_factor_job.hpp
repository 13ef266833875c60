#pragma once

#include "core/axis_codec.hpp"
#include "core/job.hpp"
#include "scattering/matrix.hpp"
#include "scattering/shape.hpp"

#include <array>
#include <optional>
#include <vector>

namespace trigon::scattering {

enum class Evaluation : std::uint8_t { Auto, Direct };
Choices<Evaluation> choices(Evaluation tag);

/// Wave vectors at the bin centres of three axes, in 1/nm.
struct QGrid {
    Axis qx;
    Axis qy;
    Axis qz;
    double qzImag = 0;
};
void describe(Schema<QGrid>& schema);

/// The form factor of one solid, at a list of wave vectors or on a grid.
struct FormFactorJob {
    Shape shape;
    std::array<double, 3> rotation{};
    std::array<double, 3> position{};
    Method method = Method::Exact;
    std::vector<std::array<double, 3>> q;
    std::vector<std::array<double, 3>> qImag;
    std::optional<QGrid> grid;
    Evaluation evaluation = Evaluation::Auto;

    [[nodiscard]] Placement placement() const
    {
        return {Matrix::rotation(rotation[0], rotation[1], rotation[2]), toVector(position)};
    }
};
void describe(Schema<FormFactorJob>& schema);

const JobKind& formFactorKind();

} // namespace trigon::scattering
