#pragma once

#include "core/solver.hpp"

namespace trigon::histogram {

const Solver& histogramSolver();
const Solver& raceSolver();
const Solver& binningsSolver();

} // namespace trigon::histogram
