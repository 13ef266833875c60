#include "nbody/compute/slabs.hpp"

namespace trigon::nbody {
namespace {

/// The widest stencil reaches three nodes below a particle's cell, and four above.
parallel::Patch patchRound(parallel::Domain domain, int side)
{
    const Vec3<int> first = cellOf(domain.low, side) - Vec3<int>{3, 3, 3};
    const Vec3<int> last = cellOf(domain.low + domain.span, side) + Vec3<int>{4, 4, 4};
    parallel::Patch patch;
    for (int axis = 0; axis < 3; ++axis) {
        patch.extent[axis] = std::min(side, last[axis] + 1 - first[axis]);
        patch.origin[axis] = patch.extent[axis] < side ? first[axis] : 0;
    }
    return patch;
}

} // namespace

Slabs::Slabs(int side, Team& team)
    : team_(&team), layout_{nullptr, side},
      patch_{side, {}, layout_.planeStride(), layout_.rowStride()}, patchNodes_(layout_.floats())
{
    if (team.alone()) {
        wholeFourier_ = makeFourierTransform(side, team.executor());
        return;
    }
    relay_.emplace(team.ranks(), side, layout_.rowStride(), team.relayGroups(side));
    layout_ = {nullptr, side, relay_->firstPlane(), relay_->planes(), true};
    if (relay_->ownsSlab()) {
        slabFourier_.emplace(relay_->owners(), side);
    }
}

std::size_t Slabs::room() const
{
    return std::max(layout_.floats(), slabFourier_ ? slabFourier_->floats() : 0);
}

void Slabs::forward(MeshView slab)
{
    team_->throwIfCancelled();
    if (wholeFourier_) {
        wholeFourier_->forward(slab);
    } else if (slabFourier_) {
        slabFourier_->forward(slab.values);
    }
}

void Slabs::inverse(MeshView slab)
{
    team_->throwIfCancelled();
    if (wholeFourier_) {
        wholeFourier_->inverse(slab);
    } else if (slabFourier_) {
        slabFourier_->inverse(slab.values);
    }
}

std::size_t Slabs::fitPatch()
{
    if (relay_) {
        const parallel::Patch patch = patchRound(team_->domain(), layout_.side);
        relay_->setPatch(patch);
        patch_ = {layout_.side, patch.origin, patch.planeSize(),
                  static_cast<std::size_t>(patch.extent.z)};
        patchNodes_ = patch.size();
    }
    return patchNodes_;
}

/// Where MPI can reach the patch: for a GPU's, room for a copy.
template <typename T>
T* Slabs::onHost(const Buffer<T>& patch)
{
    if (!team_->executor().onGpu()) {
        return patch.data();
    }
    hostPatch_.reserve(patch.size() * sizeof(T));
    return static_cast<T*>(hostPatch_.data());
}

std::uint64_t* Slabs::collect(const Buffer<std::uint64_t>& patch, Buffer<std::uint64_t>& slab)
{
    if (!relay_) {
        return patch.data();
    }
    std::uint64_t* const host = onHost(patch);
    if (host != patch.data()) {
        patch.copyTo(host);
    }
    slab.resize(layout_.floats());
    relay_->collect(host, slab.data());
    return slab.data();
}

template <typename T>
PatchView<const T> Slabs::spread(T* slab, Buffer<T>& patch)
{
    if (!relay_) {
        return {slab, patch_};
    }
    patch.resize(patchNodes_);
    T* const host = onHost(patch);
    relay_->spread(slab, host);
    if (host != patch.data()) {
        patch.upload({host, patchNodes_});
    }
    return {patch.data(), patch_};
}

template PatchView<const float> Slabs::spread(float*, Buffer<float>&);
template PatchView<const std::uint64_t> Slabs::spread(std::uint64_t*, Buffer<std::uint64_t>&);

} // namespace trigon::nbody
