#pragma once

#include "parallel/group.hpp"

namespace trigon::parallel {

/// FFTW-MPI's unnormalised real transforms, in place, of a cube whose planes along x are dealt to
/// the owners as `Blocks`. Rows along z are padded to side/2 + 1 modes. The modes stay transposed,
/// which halves the traffic: they are indexed [y, x, z], and dealt by y.
class SlabFourier {
public:
    SlabFourier(Group owners, int side);
    SlabFourier(const SlabFourier&) = delete;
    SlabFourier& operator=(const SlabFourier&) = delete;
    ~SlabFourier();

    /// The room that a slab needs, which may exceed its size. Slabs are aligned to 64 bytes.
    [[nodiscard]] std::size_t floats() const { return floats_; }

    void forward(float* slab) const;
    void inverse(float* slab) const;

private:
    struct Plans;

    Group owners_;
    std::size_t floats_ = 0;
    std::unique_ptr<Plans> plans_;
};

} // namespace trigon::parallel
