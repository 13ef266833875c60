#pragma once

#include "core/mesh.hpp"
#include "scattering/gisaxs_job.hpp"

#include <array>
#include <complex>
#include <vector>

/// The definitions, written out as they stand, in float64.
namespace trigon::test {

using ComplexVector = std::array<std::complex<double>, 3>;

std::complex<double> plainBox(const Bounds& box, const ComplexVector& q);
std::complex<double> plainCentroidSum(const Mesh& mesh, const ComplexVector& q);

/// For upright boxes, materials by delta and beta, an angle detector and structures with counts.
std::vector<double> plainIntensities(const scattering::GisaxsJob& job);

} // namespace trigon::test
