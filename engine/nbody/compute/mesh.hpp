#pragma once

#include "nbody/compute/fourier.hpp"
#include "nbody/compute/mesh_steps.hpp"
#include "nbody/jobs.hpp"

#include <functional>
#include <memory>

namespace trigon::nbody {

/// Owns what a `MeshView` points to.
class Mesh {
public:
    Mesh(int side, Device device) : side_(side), values_(device, MeshView{nullptr, side}.floats())
    {
    }

    [[nodiscard]] MeshView view() const { return {values_.data(), side_}; }
    [[nodiscard]] Buffer<float>& values() { return values_; }

    static double bytes(int side) { return 4.0 * side * side * (side + 2); }

private:
    int side_;
    Buffer<float> values_;
};

/// Particle masses on the nodes iL/M of a mesh, and their Fourier modes.
class MassMesh {
public:
    MassMesh(int side, Assignment assignment, const Executor& executor);

    /// With `interlaced`, of the particles moved by half a cell along each axis.
    void assign(const Buffer<Body>& bodies, bool interlaced = false);
    /// Fills `modes` with Σ m exp(-ik·x) / Σ m, still multiplied by the assignment's window.
    void transformInto(MeshView modes) const;

    [[nodiscard]] const Buffer<std::uint64_t>& grains() const { return grains_; }
    /// Of `grains`.
    [[nodiscard]] MeshView layout() const { return {nullptr, side_}; }
    /// On a node, on average.
    [[nodiscard]] double meanGrains() const;
    [[nodiscard]] FourierTransform& fourier() const { return *fourier_; }
    /// For `Filter::byNumber`: it divides by the assignment's window to this power.
    [[nodiscard]] std::vector<float> deconvolution(int power) const;

    /// With the transform's own work space.
    static double bytes(int side) { return 3 * Mesh::bytes(side); }

private:
    int side_;
    Assignment assignment_;
    const Executor* executor_;
    std::size_t particles_ = 0;
    Buffer<std::uint64_t> grains_;
    std::unique_ptr<FourierTransform> fourier_;
};

/// For `Filter::byShell`: `factor(|n|)` for every n² in the band, and 0 for the mean.
Buffer<float> tabulateShells(int highestMode, const Executor& executor,
                             const std::function<double(double length)>& factor);

} // namespace trigon::nbody
