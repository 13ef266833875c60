#pragma once

#include "nbody/compute/body.hpp"
#include "nbody/team.hpp"

#include <cstdint>
#include <vector>

namespace trigon::nbody {

/// What holds for all particles of a run or a snapshot.
struct Box {
    double side = 0; ///< Mpc/h
    std::size_t particles = 0;
    double meanMass = 0; ///< Msun/h

    [[nodiscard]] double spacing() const
    {
        return side / std::cbrt(static_cast<double>(particles));
    }
    [[nodiscard]] double tick() const { return side / ticksPerBox; }
    [[nodiscard]] double meanDensity() const
    {
        return meanMass * static_cast<double>(particles) / (side * side * side);
    }
};

/// The particles that this rank owns, in any order.
struct Particles {
    explicit Particles(Device device) : bodies(device), momenta(device), rows(device), rungs(device)
    {
    }

    [[nodiscard]] std::size_t size() const { return bodies.size(); }
    /// Copies the state between two long steps, from any device.
    void assign(const Particles& other);

    Buffer<Body> bodies;
    Buffer<Vec3f> momenta; ///< p = a v in km/s; may be empty if velocities were not read
    Buffer<Row> rows;
    Buffer<std::uint8_t> rungs; ///< of the integrator; may be empty before it runs
};

/// Rows [first, first + size) of a per-particle result, which this rank supplies.
struct RowRange {
    RowRange(std::size_t particles, const Team& team);

    Row first;
    std::size_t size;
};

/// In km/s.
inline Vec3f peculiarVelocity(Vec3f momentum, double scaleFactor)
{
    return converted<float>((1 / scaleFactor) * converted<double>(momentum));
}

/// The rank's block of rows, on the host.
struct OrderedParticles {
    OrderedParticles(const Particles& particles, const Box& box, double scaleFactor, Team& team);

    RowRange rows;
    std::vector<Body> bodies;
    std::vector<Vec3f> velocities; ///< peculiar, km/s
};

} // namespace trigon::nbody
