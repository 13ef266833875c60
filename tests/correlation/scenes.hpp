#pragma once

#include "core/random.hpp"
#include "core/solver.hpp"
#include "correlation/bits/bit_counter.hpp"
#include "correlation/brute_force.hpp"
#include "support/scratch.hpp"

#include <QString>

namespace trigon::test {

/// Catalogs in files, and the start of a job that reads them.
class Scene {
public:
    /// Drawn from `seed`: open or periodic, near or far from the origin, clumped or on a lattice
    /// (where lengths tie with each other and with whole-number edges), with repeated points, and
    /// with or without randoms, weights of both signs and three regions.
    Scene(std::uint64_t seed, int points, bool plain = false);
    Scene(Catalogs catalogs, std::optional<Vec3d> box);

    /// Half the shortest side of the box, whether it is periodic or not.
    static constexpr double reach = 6;

    /// A random axis within [low, high], as TOML; on a lattice its edges are simple fractions.
    std::string axis(double low, double high);
    /// The job whose top-level keys are `keys` and whose [bins] are `bins`.
    [[nodiscard]] std::string job(const std::string& keys, const std::string& bins) const;
    [[nodiscard]] Frame solve(const Solver& solver, const std::string& toml, Device device) const;

    Catalogs catalogs;
    std::optional<Vec3d> box;
    Random random;
    Scratch folder;

private:
    void writeFiles();

    bool lattice_ = false;
};

/// Names the first dataset of `expected` that `found` lacks or has otherwise; empty if none.
/// Integers must be equal, and reals within `tolerance` of the dataset's largest finite value.
QString firstDifference(const Frame& found, const Frame& expected, double tolerance = 1e-11);

/// Each of these compares the engine on `device` with brute force for the scene of `seed`, and
/// returns the job and the first difference; nothing if there is none.
QString checkPairs(std::uint64_t seed, int points, Device device);
QString checkTriplets(std::uint64_t seed, int points, Device device);
QString checkBitMatrices(std::uint64_t seed, int points, Device device);
QString checkMultipoles(std::uint64_t seed, int points, Device device);

/// Compares bit matrices, in a buffer so small that it takes many bands, with the direct count.
QString checkBands(std::unique_ptr<correlation::bits::Multiplier> multiplier);

/// `count` points at each corner of a 3-4-5 triangle, whose `sides` job has one bin of count^3.
Scene stackedCorners(int count);
std::string stackedCornersJob(const Scene& scene, const std::string& algorithm);

} // namespace trigon::test
