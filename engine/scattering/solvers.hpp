#pragma once

#include "core/solver.hpp"

namespace trigon::scattering {

const Solver& formFactorSolver();

/// It answers the question "mesh": the surface in the file `arguments.file`, reduced for drawing.
const Solver& gisaxsSolver();

} // namespace trigon::scattering
