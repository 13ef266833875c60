#pragma once

#include "core/solver.hpp"

namespace trigon::correlation {

const Solver& pairsSolver();
const Solver& tripletsSolver();
const Solver& multipolesSolver();

} // namespace trigon::correlation
