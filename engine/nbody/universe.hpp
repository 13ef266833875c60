#pragma once

#include "nbody/analysis/power_spectrum.hpp"
#include "nbody/background.hpp"
#include "nbody/jobs.hpp"
#include "nbody/linear_power.hpp"
#include "nbody/particles.hpp"

#include <optional>

namespace trigon::nbody {

/// What a run evolves: its particles, and all about them that does not change.
struct Universe {
    /// Generates or reads the job's start.
    Universe(const SimulationJob& job, Team& team, Context& context);

    [[nodiscard]] LinearTheory linearTheory(double a) const;
    /// Of this rank's block of rows.
    [[nodiscard]] std::vector<std::uint64_t> ids(RowRange rows) const;

    Cosmology cosmology; ///< the job's, completed from the file's header
    Background background;
    Box box;
    double startRedshift = 0;
    Particles particles;
    std::optional<LinearPower> linearPower; ///< of a generated start, as is the next
    std::optional<int> latticeSide;
    std::vector<std::uint64_t> fileIds;

private:
    void generate(const SimulationJob& job, Team& team, Context& context);
    void read(const SimulationJob& job, Team& team, Context& context);
};

} // namespace trigon::nbody
