#pragma once

#include "nbody/analysis/power_steps.hpp"
#include "nbody/compute/mesh.hpp"
#include "nbody/particles.hpp"

#include <functional>

namespace trigon::nbody {

/// Linear theory's P(k) at the moment in question; empty if there is none.
using LinearTheory = std::function<double(double k)>;

/// Turns the modes of a `MassMesh` into a binned power spectrum.
class PowerBinner {
public:
    PowerBinner(const MassMesh& masses, double box, Axis bins, const Team& team);

    /// `k_edges`, `k_mean`, `modes`, `power` less `subtracted`, and `linear` if there is a theory.
    [[nodiscard]] Frame measure(MeshView modes, double subtracted, const LinearTheory& theory);

private:
    double box_;
    Axis bins_;
    const Team* team_;
    Buffer<float> deconvolution_;
    Buffer<PlaneMode> inPlane_;
    Buffer<std::uint32_t> starts_;
    Buffer<Shell> shells_;
};

/// The datasets of `power/`. The bodies must lie in this rank's domain.
Frame measurePower(const PowerKeys& keys, const Buffer<Body>& bodies, const Box& box, Team& team,
                   const LinearTheory& theory = {});

/// Besides the particles.
double powerBytes(const PowerKeys& keys);

} // namespace trigon::nbody
