#pragma once

#include "scattering/illumination.hpp"

/// Warnings about jobs that will run, but whose answer may mislead.
namespace trigon::scattering {

void adviseOnCoarseness(const Solid& solid, double largestQ, Workshop& workshop);

/// Aliased peaks, coarse meshes, dense layouts and layers that are mostly roughness.
void advise(const GisaxsJob& job, const Illumination& illumination, Workshop& workshop);

} // namespace trigon::scattering
