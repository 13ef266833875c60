#pragma once

#include "core/solver.hpp"

#include <span>

namespace trigon::correlation {

const Solver& pairsSolver();
const Solver& tripletsSolver();

} // namespace trigon::correlation
