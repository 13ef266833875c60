#pragma once

#include "core/frame.hpp"
#include "nbody/jobs.hpp"

namespace trigon::app::simulate {

/// A run as far as it has come.
struct RunSoFar {
    nbody::SimulationJob job;
    std::filesystem::path result;
    Frame newest; ///< or its result

    [[nodiscard]] bool isFinished() const;
    /// How many of the job's outputs have been made.
    [[nodiscard]] std::size_t outputsMade() const;
    /// How many an output offers to another job: none while they are in no finished file.
    [[nodiscard]] std::size_t halos(std::size_t output) const;
    [[nodiscard]] std::size_t particles() const;
};

/// Which of a run's points to correlate, and how.
struct CatalogChoice {
    std::size_t output = 0;
    bool halos = false;         ///< the most massive, in place of a random sample of the particles
    std::size_t count = 0;      ///< of an unfinished run's halos, whose masses are not at hand: all
    bool redshiftSpace = false; ///< as seen along z
    bool triplets = true;       ///< else pairs
};

/// The content of a correlation job, with its box, randoms and bins that suit the box. Its paths
/// are relative to the result's folder.
Value correlationJob(const RunSoFar& run, const CatalogChoice& choice);
/// Names that job and its result: "universe-halos-z0.5".
std::string titleOf(const RunSoFar& run, const CatalogChoice& choice);

} // namespace trigon::app::simulate
