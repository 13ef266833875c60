#pragma once

#include "nbody/compute/mesh.hpp"
#include "nbody/gravity/force_split.hpp"

#include <optional>

namespace trigon::nbody {

/// The mesh force: that between spheres as wide as the cutoff whose density falls linearly to zero
/// (the shape S2 of Hockney and Eastwood).
class LongRange {
public:
    LongRange(const ForceSplit& split, const Box& box, Team& team);

    /// For the bodies of this rank's domain: sets `accelerations`, and adds to `potentials` if any.
    void accelerate(const Buffer<Body>& bodies, Vec3f* accelerations, Buffer<float>* potentials);

    /// As of the last `accelerate`.
    [[nodiscard]] MassMesh& masses() { return masses_; }
    /// Free for other use between calls.
    [[nodiscard]] MeshView spareMesh() const { return field_.view(); }

    static double bytes(const ForceSplit& split);

private:
    void differentiateModes(const Buffer<Body>& bodies, Vec3f* accelerations);
    /// Transforms in place, and brings the nodes to the particles.
    PatchView<const float> toPatch(MeshView modes);

    ForceSplit split_;
    Box box_;
    Team* team_;
    MassMesh masses_;
    Mesh field_;
    std::optional<Mesh> component_; ///< only for the spectral gradient
    Buffer<float> patch_;
    Buffer<float> green_;
    Buffer<float> deconvolution_;
};

} // namespace trigon::nbody
