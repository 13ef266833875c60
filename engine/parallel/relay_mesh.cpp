#include "parallel/relay_mesh.hpp"

#include "core/parallel_for.hpp"

#include <algorithm>

namespace trigon::parallel {
namespace {

/// Calls `visit(index in a, index in b, count)` for each run that two ranges of a periodic axis
/// share. Range b does not wrap.
template <typename Visit>
void forSharedRuns(int firstA, int countA, int firstB, int countB, int period, Visit visit)
{
    for (const int image : {firstB - period, firstB, firstB + period}) {
        const int from = std::max(firstA, image);
        if (const int to = std::min(firstA + countA, image + countB); from < to) {
            visit(from - firstA, from - image, to - from);
        }
    }
}

template <typename T>
T* room(std::vector<std::byte>& bytes, std::size_t count)
{
    if (bytes.size() < count * sizeof(T)) {
        bytes = std::vector<std::byte>();
        bytes.resize(count * sizeof(T));
    }
    return reinterpret_cast<T*>(bytes.data());
}

} // namespace

RelayMesh::RelayMesh(const Group& all, int side, std::size_t rowStride, int groups)
    : side_(side), rowStride_(rowStride), slabCount_(all.size() / groups),
      blocks_(side, slabCount_), inside_(all.split(all.rank() % groups)),
      across_(all.split(all.rank() / groups)), owners_(all.split(ownsSlab() ? 0 : 1))
{
}

int RelayMesh::firstPlane() const
{
    return ownsSlab() ? static_cast<int>(blocks_.first(inside_.rank())) : 0;
}

int RelayMesh::planes() const
{
    return ownsSlab() ? static_cast<int>(blocks_.size(inside_.rank())) : 0;
}

std::size_t RelayMesh::slabSize() const
{
    return relays() ? blocks_.size(inside_.rank()) * side_ * rowStride_ : 0;
}

std::size_t RelayMesh::nodesIn(const Overlap& overlap) const
{
    return overlap.count * patches_[overlap.member].planeSize();
}

void RelayMesh::setPatch(const Patch& patch)
{
    patches_ = inside_.gatherEverywhere(std::vector{patch});
    const auto list = [&](std::vector<Overlap>& overlaps, int member, const Patch& of, int slab) {
        forSharedRuns(of.origin.x, of.extent.x, static_cast<int>(blocks_.first(slab)),
                      static_cast<int>(blocks_.size(slab)), side_,
                      [&](int inPatch, int inSlab, int count) {
                          overlaps.push_back({member, inPatch, inSlab, count});
                      });
    };
    ofOwnPatch_.clear();
    ofOwnSlab_.clear();
    for (int member = 0; member < inside_.size(); ++member) {
        if (member != inside_.rank()) {
            list(ofOwnPatch_, member, patch, member);
        }
        list(ofOwnSlab_, member, patches_[member], inside_.rank());
    }
}

template <typename T>
T* RelayMesh::relayedSlab(T* ownSlab)
{
    return ownsSlab() ? ownSlab : room<T>(partialSlab_, slabSize());
}

/// For each of `ofOwnSlab_`, room for those planes of the patch. This rank's own stay in place.
template <typename T>
std::vector<std::span<T>> RelayMesh::parcels(T* ownPatch)
{
    std::size_t total = 0;
    for (const Overlap& overlap : ofOwnSlab_) {
        total += overlap.member == inside_.rank() ? 0 : nodesIn(overlap);
    }
    T* next = room<T>(parcels_, total);
    std::vector<std::span<T>> spans;
    for (const Overlap& overlap : ofOwnSlab_) {
        const bool own = overlap.member == inside_.rank();
        spans.emplace_back(own ? ownPatch + overlap.inPatch * patches_[overlap.member].planeSize()
                               : next,
                           nodesIn(overlap));
        next += own ? 0 : nodesIn(overlap);
    }
    return spans;
}

/// Calls `visit(in parcel, in slab, count)` for each run along z.
template <typename T, typename Visit>
void RelayMesh::forRuns(const Overlap& overlap, T* parcel, T* slab, Visit visit) const
{
    const Patch patch = patches_[overlap.member];
    const auto visitPlane = [&](std::int64_t x) {
        for (int y = 0; y < patch.extent.y; ++y) {
            const std::size_t meshRow = std::size_t{1} * (overlap.inSlab + x) * side_ +
                                        (patch.origin.y + y + side_) % side_;
            T* const patchRow = parcel + x * patch.planeSize() + y * patch.extent.z;
            forSharedRuns(patch.origin.z, patch.extent.z, 0, side_, side_,
                          [&](int inPatch, int inSlab, int count) {
                              visit(patchRow + inPatch, slab + meshRow * rowStride_ + inSlab,
                                    count);
                          });
        }
    };
    parallelFor(0, overlap.count, visitPlane, nodesIn(overlap) > 100'000 ? threadCount() : 1);
}

void RelayMesh::collect(std::uint64_t* patch, std::uint64_t* slab)
{
    const std::size_t plane = patches_[inside_.rank()].planeSize();
    const auto arriving = parcels(patch);
    std::vector<Outgoing> sends;
    std::vector<Incoming> receives;
    sends.reserve(ofOwnPatch_.size());
    for (const Overlap& overlap : ofOwnPatch_) {
        sends.push_back({overlap.member, std::as_bytes(std::span(patch + overlap.inPatch * plane,
                                                                 overlap.count * plane))});
    }
    for (std::size_t i = 0; i < arriving.size(); ++i) {
        if (ofOwnSlab_[i].member != inside_.rank()) {
            receives.push_back({ofOwnSlab_[i].member, std::as_writable_bytes(arriving[i])});
        }
    }
    Transfer transfer = inside_.start(sends, receives);
    const std::span partial(relayedSlab(slab), slabSize());
    std::ranges::fill(partial, 0);
    transfer.finish();
    for (std::size_t i = 0; i < arriving.size(); ++i) {
        forRuns(ofOwnSlab_[i], arriving[i].data(), partial.data(),
                [](const std::uint64_t* from, std::uint64_t* to, int count) {
                    std::transform(from, from + count, to, to, std::plus());
                });
    }
    across_.sumAtLeader(partial);
}

template <typename T>
void RelayMesh::spread(T* slab, T* patch)
{
    const std::span whole(relayedSlab(slab), slabSize());
    across_.broadcast(whole);
    const std::size_t plane = patches_[inside_.rank()].planeSize();
    const auto leaving = parcels(patch);
    std::vector<Outgoing> sends;
    std::vector<Incoming> receives;
    for (std::size_t i = 0; i < leaving.size(); ++i) {
        forRuns(ofOwnSlab_[i], leaving[i].data(), whole.data(),
                [](T* to, const T* from, int count) { std::copy_n(from, count, to); });
        if (ofOwnSlab_[i].member != inside_.rank()) {
            sends.push_back({ofOwnSlab_[i].member, std::as_bytes(leaving[i])});
        }
    }
    receives.reserve(ofOwnPatch_.size());
    for (const Overlap& overlap : ofOwnPatch_) {
        receives.push_back(
            {overlap.member, std::as_writable_bytes(std::span(patch + overlap.inPatch * plane,
                                                              overlap.count * plane))});
    }
    inside_.start(sends, receives).finish();
}

template void RelayMesh::spread(float*, float*);
template void RelayMesh::spread(std::uint64_t*, std::uint64_t*);

} // namespace trigon::parallel
