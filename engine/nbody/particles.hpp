#pragma once

#include "io/snapshot.hpp"
#include "nbody/compute/body.hpp"
#include "nbody/compute/executor.hpp"

#include <cstdint>
#include <vector>

namespace trigon::nbody {

/// The most particles that one process holds.
constexpr std::size_t mostParticles = std::size_t{1} << 30U;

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

/// The particles that this process owns, in any order.
struct Particles {
    explicit Particles(Device device) : bodies(device), momenta(device), rows(device) {}

    [[nodiscard]] std::size_t size() const { return bodies.size(); }
    void assign(const Particles& other);

    Buffer<Body> bodies;
    Buffer<Vec3f> momenta;      ///< p = a v in km/s; empty if velocities were not read
    Buffer<std::uint32_t> rows; ///< each particle's place in ascending ID order
};

/// A snapshot on the device.
struct LoadedSnapshot {
    io::SnapshotHeader header;
    Box box;
    Particles particles;
    Buffer<std::uint64_t> ids; ///< ascending
};

enum class Velocities : std::uint8_t { Skip, Read };

LoadedSnapshot loadSnapshot(const std::filesystem::path& file, std::optional<io::LengthUnit> unit,
                            Velocities velocities, Executor& executor, Context& context);

/// Particles on the host in ascending ID order, for results and halos.
struct OrderedParticles {
    OrderedParticles(const Particles& particles, double scaleFactor, const Executor& executor);

    std::vector<Body> bodies;
    std::vector<Vec3f> velocities; ///< peculiar, km/s
};

} // namespace trigon::nbody
