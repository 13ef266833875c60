#pragma once

#include "core/solver.hpp"

namespace trigon::search {

const Solver& querySolver();

} // namespace trigon::search
