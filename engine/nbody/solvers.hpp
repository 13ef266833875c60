#pragma once

#include "core/solver.hpp"

namespace trigon::nbody {

const Solver& simulationSolver();
const Solver& forcesSolver();
const Solver& powerSolver();
const Solver& halosSolver();

} // namespace trigon::nbody
