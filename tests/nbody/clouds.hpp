#pragma once

#include "core/context.hpp"
#include "core/solver.hpp"
#include "nbody/compute/body.hpp"

#include <cstdint>
#include <vector>

namespace trigon::test {

/// Particles whose IDs rise with their index.
struct Cloud {
    double box = 20;
    std::vector<Vec3d> positions;
    std::vector<Vec3d> velocities;
    std::vector<double> masses;

    void add(Vec3d position, double mass = 1e10, Vec3d velocity = {});
    [[nodiscard]] std::size_t size() const { return positions.size(); }
    /// The nearest image of particle `to` as seen from particle `from`.
    [[nodiscard]] Vec3d separation(std::size_t from, std::size_t to) const;

    /// As a snapshot with its rows shuffled, and IDs that need all 64 bits.
    void save(const std::filesystem::path& file, double scaleFactor = 0.5) const;
    /// The result of a job on that snapshot; `toml` has the other keys.
    [[nodiscard]] Frame solve(const Solver& solver, const std::string& toml,
                              Device device = Device::Cpu) const;
};

/// Three masses; half of the particles lie in clumps, one of them across the box's corner, and two
/// coincide.
Cloud clumpyCloud(std::size_t count, std::uint64_t seed = 1);

/// With equal masses.
std::vector<nbody::Body> bodiesOf(const Cloud& cloud);

/// The rows of an n × 3 array.
std::vector<Vec3d> vectorsOf(const Array& array);

/// |found - expected| / |expected|, over all entries together.
double relativeError(const std::vector<Vec3d>& found, const std::vector<Vec3d>& expected);
double relativeError(const std::vector<double>& found, const std::vector<double>& expected);

} // namespace trigon::test
