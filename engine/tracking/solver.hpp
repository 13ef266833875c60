#pragma once

#include "core/solver.hpp"

namespace trigon::tracking {

const Solver& seedingSolver();

} // namespace trigon::tracking
