#pragma once

#include "core/mesh.hpp"
#include "support/jobs.hpp"

#include <complex>
#include <string>

namespace trigon::test {

Mesh boxMesh(Vec3d low, Vec3d high);
/// Cuts each triangle into four, so many times over.
Mesh subdivided(Mesh mesh, int levels);
/// An icosphere of radius 25 with 20 × 4^levels triangles, scaled by (1, 0.8, 0.6).
Mesh ballMesh(int levels);
/// Several meshes in one file.
std::string objText(const std::vector<Mesh>& meshes);

/// The form factors of the job, and its volume last.
std::vector<std::complex<double>> formFactors(const std::string& toml,
                                              const std::filesystem::path& directory = {},
                                              Device device = Device::Cpu);
/// The largest error over the allowed 1e-4 |F| + 5e-6 V; the last entry is V.
double formFactorError(const std::vector<std::complex<double>>& found,
                       const std::vector<std::complex<double>>& expected);

/// `q` and `q_imag` of a job: tiny to large, along the axes and skew, real and complex.
std::string awkwardWaveVectors(bool complex);

/// A job with silicon, gold and polymer at 0.124 nm, followed by `rest`; `top` leads it.
std::string gisaxsJob(const std::string& rest, const std::string& top = "", double alphaI = 0.2);
Frame gisaxs(const std::string& toml, const std::filesystem::path& directory = {},
             Device device = Device::Cpu, Sink* sink = nullptr);
/// The largest error over the allowed 1e-3 b + 1e-9 max b.
double intensityError(const std::vector<double>& found, const std::vector<double>& expected);
double intensityError(const Frame& found, const Frame& expected);

} // namespace trigon::test
