#pragma once

#include <algorithm>
#include <cstddef>

namespace trigon::parallel {

/// Rows dealt to owners in runs of one length, as FFTW deals planes. The last owners may get fewer,
/// or none.
class Blocks {
public:
    Blocks(std::size_t rows, int owners)
        : rows_(rows), length_(std::max<std::size_t>(1, (rows + owners - 1) / owners))
    {
    }

    [[nodiscard]] std::size_t first(int owner) const { return std::min(rows_, owner * length_); }
    [[nodiscard]] std::size_t size(int owner) const { return first(owner + 1) - first(owner); }
    [[nodiscard]] int ownerOf(std::size_t row) const { return static_cast<int>(row / length_); }

private:
    std::size_t rows_;
    std::size_t length_;
};

} // namespace trigon::parallel
