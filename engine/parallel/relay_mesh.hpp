#pragma once

#include "core/vec3.hpp"
#include "parallel/blocks.hpp"
#include "parallel/group.hpp"

namespace trigon::parallel {

/// A box of nodes of a periodic mesh, stored densely in C order. It may stick out on either side,
/// but holds no node twice.
struct Patch {
    Vec3<int> origin;
    Vec3<int> extent;

    [[nodiscard]] std::size_t planeSize() const { return std::size_t{1} * extent.y * extent.z; }
    [[nodiscard]] std::size_t size() const { return extent.x * planeSize(); }
};

/// Moves a mesh between the ranks' patches and the slabs along x on which it is transformed, by
/// GreeM's relay method (Ishiyama, Nitadori and Makino 2012). Rank r belongs to group r % groups.
/// An all-to-all inside each group builds partial slabs on its members, and a reduction across the
/// groups sums them on those of group 0, the owners. Nobody hears from more than one group's ranks,
/// and each reduction is among consecutive ranks.
class RelayMesh {
public:
    /// A slab's rows along z lie `rowStride` apart. There are at most as many groups as ranks.
    RelayMesh(const Group& all, int side, std::size_t rowStride, int groups);

    [[nodiscard]] bool ownsSlab() const { return relays() && across_.leads(); }
    /// If `ownsSlab`: all who do, in the order of their slabs.
    [[nodiscard]] const Group& owners() const { return owners_; }
    /// Of this rank's slab, which is empty unless it owns one.
    [[nodiscard]] int firstPlane() const;
    [[nodiscard]] int planes() const;

    void setPatch(const Patch& patch);
    /// Makes `slab` the sum of all patches.
    void collect(std::uint64_t* patch, std::uint64_t* slab);
    /// The way back: a broadcast across the groups, and the all-to-all. For floats and `uint64_t`.
    template <typename T>
    void spread(T* slab, T* patch);

private:
    /// Planes that one member's patch and one member's slab have in common.
    struct Overlap {
        int member; ///< the other one
        int inPatch;
        int inSlab;
        int count;
    };

    [[nodiscard]] bool relays() const { return inside_.rank() < slabCount_; }
    [[nodiscard]] std::size_t slabSize() const;
    [[nodiscard]] std::size_t nodesIn(const Overlap& overlap) const;
    template <typename T>
    T* relayedSlab(T* ownSlab);
    template <typename T>
    std::vector<std::span<T>> parcels(T* ownPatch);
    template <typename T, typename Visit>
    void forRuns(const Overlap& overlap, T* parcel, T* slab, Visit visit) const;

    int side_;
    std::size_t rowStride_;
    int slabCount_;
    Blocks blocks_;
    Group inside_;
    Group across_;
    Group owners_;
    std::vector<Patch> patches_; ///< of the group's members
    std::vector<Overlap> ofOwnPatch_;
    std::vector<Overlap> ofOwnSlab_;
    std::vector<std::byte> partialSlab_;
    std::vector<std::byte> parcels_;
};

} // namespace trigon::parallel
