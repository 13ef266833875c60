#pragma once

#include "correlation/multipoles/harmonics.hpp"

#include <vector>

namespace trigon::correlation::multipoles {

/// The neighbours of a centre that share a row of the table.
struct Shell {
    std::vector<double> x, y, z; ///< the steps to them
    std::vector<double> weights;
};

/// Writes the row's moments.
void sumHarmonics(const Rule& rule, const Shell& shell, double* moments);

} // namespace trigon::correlation::multipoles
