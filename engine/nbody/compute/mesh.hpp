#pragma once

#include "nbody/compute/slabs.hpp"

#include <functional>

namespace trigon::nbody {

/// The masses of all ranks' particles on the nodes iL/M of a mesh, and their Fourier modes.
class MassMesh {
public:
    MassMesh(int side, Assignment assignment, Team& team);

    /// The bodies must lie in this rank's domain. With `interlaced`, they are moved by half a cell
    /// along each axis.
    void assign(const Buffer<Body>& bodies, bool interlaced = false);
    /// Fills `modes` with Σ m exp(-ik·x) / Σ m, still multiplied by the assignment's window.
    void transformInto(MeshView modes);

    [[nodiscard]] Slabs& slabs() { return slabs_; }
    /// Of this rank's slab.
    [[nodiscard]] MeshView layout() const { return slabs_.layout(); }
    [[nodiscard]] const std::uint64_t* grainsOnSlab() const { return grains_; }
    [[nodiscard]] PatchView<const std::uint64_t> grainsOnPatch()
    {
        return slabs_.spread(grains_, patch_);
    }
    /// On a node, on average.
    [[nodiscard]] double meanGrains() const;
    /// For `Filter::byNumber`: it divides by the assignment's window to this power.
    [[nodiscard]] std::vector<float> deconvolution(int power) const;

    /// With the transform's own work space.
    static double bytes(int side) { return 3 * Mesh::bytes(side); }

private:
    int side_;
    Assignment assignment_;
    Team* team_;
    Slabs slabs_;
    std::size_t particles_ = 0;
    Buffer<std::uint64_t> patch_;
    Buffer<std::uint64_t> slab_{Device::Cpu};
    std::uint64_t* grains_ = nullptr; ///< into one of those
};

/// For `Filter::byShell`: `factor(|n|)` for every n² in the band, and 0 for the mean.
Buffer<float> tabulateShells(int highestMode, const Executor& executor,
                             const std::function<double(double length)>& factor);

} // namespace trigon::nbody
