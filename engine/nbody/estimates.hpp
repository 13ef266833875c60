#pragma once

#include "core/solver.hpp"

/// Costs, scaled from a force calculation for a small box on the context's device.
namespace trigon::nbody {

Estimate estimateSimulation(const Job& job, Context& context);
Estimate estimateForces(const Job& job, Context& context);
Estimate estimatePower(const Job& job, Context& context);
Estimate estimateHalos(const Job& job, Context& context);

} // namespace trigon::nbody
