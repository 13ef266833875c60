#pragma once

#include "nbody/compute/fourier.hpp"
#include "nbody/compute/patch.hpp"
#include "nbody/team.hpp"
#include "parallel/relay_mesh.hpp"
#include "parallel/slab_fourier.hpp"

#include <optional>

namespace trigon::nbody {

/// How the ranks share meshes of one size. Particles meet a *patch* round their rank's domain, on
/// its device. Transforms take place on *slabs*, where `Team::slabExecutor` works. For a process on
/// its own, both are the one whole mesh.
class Slabs {
public:
    Slabs(int side, Team& team);

    /// Of this rank's slab.
    [[nodiscard]] MeshView layout() const { return layout_; }
    /// The floats that a slab needs for its transforms.
    [[nodiscard]] std::size_t room() const;
    [[nodiscard]] Team& team() const { return *team_; }

    /// Σ f(x) exp(-ik·x), unnormalised.
    void forward(MeshView slab);
    /// Σ f(k) exp(ik·x).
    void inverse(MeshView slab);

    /// Lays the patch round the rank's present domain, and returns its number of nodes.
    std::size_t fitPatch();
    [[nodiscard]] const PatchLayout& patchLayout() const { return patch_; }

    /// Sums the ranks' patches. Returns the slab, which lies in one of the two buffers.
    std::uint64_t* collect(const Buffer<std::uint64_t>& patch, Buffer<std::uint64_t>& slab);
    /// The patch of the mesh that the ranks' slabs make up, in `patch` if it takes a copy.
    template <typename T>
    PatchView<const T> spread(T* slab, Buffer<T>& patch);

private:
    template <typename T>
    T* onHost(const Buffer<T>& patch);

    Team* team_;
    MeshView layout_;
    PatchLayout patch_;
    std::size_t patchNodes_;
    std::unique_ptr<FourierTransform> wholeFourier_; ///< without other ranks
    std::optional<parallel::RelayMesh> relay_;       ///< with them
    std::optional<parallel::SlabFourier> slabFourier_;
    Memory hostPatch_{Device::Cpu};
};

/// Owns what a `MeshView` points to.
class Mesh {
public:
    explicit Mesh(const Slabs& slabs)
        : layout_(slabs.layout()), values_(slabs.team().slabExecutor().device(), slabs.room())
    {
    }
    /// For one that is never transformed.
    Mesh(MeshView layout, Device device) : layout_(layout), values_(device, layout.floats()) {}

    [[nodiscard]] MeshView view() const
    {
        MeshView view = layout_;
        view.values = values_.data();
        return view;
    }
    [[nodiscard]] Buffer<float>& values() { return values_; }

    static double bytes(int side) { return 4.0 * side * side * (side + 2); }

private:
    MeshView layout_;
    Buffer<float> values_;
};

} // namespace trigon::nbody
