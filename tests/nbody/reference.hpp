#pragma once

#include "nbody/clouds.hpp"

#include <complex>

/// Plain sums in float64, which share nothing with the solver.
namespace trigon::test {

/// Ewald's sum with spline softening, converged to 1e-7.
std::vector<Vec3d> ewaldAccelerations(const Cloud& cloud, double softening);

/// Σ m exp(-ik·x) / Σ m.
std::complex<double> densityMode(const Cloud& cloud, Vec3d waveNumbers);

/// For each particle, the lowest index in its friends-of-friends group.
std::vector<std::size_t> lowestFriends(const Cloud& cloud, double linkingLength);

} // namespace trigon::test
