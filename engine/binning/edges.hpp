#pragma once

#include "core/axis.hpp"
#include "core/portable.hpp"

#include <functional>
#include <vector>

namespace trigon {

/// Half-open bins whose edges never fall, in host or in GPU memory. A *slot* is a bin counted
/// from 1, with slot 0 for all below the first edge and slot `bins + 1` for all from the last on.
struct EdgeView {
    const double* edges = nullptr;
    int bins = 0;

    [[nodiscard]] TRIGON_HOST_DEVICE int slotCount() const { return bins + 2; }
    [[nodiscard]] TRIGON_HOST_DEVICE bool isBin(int slot) const
    {
        return static_cast<unsigned>(slot - 1) < static_cast<unsigned>(bins);
    }

    /// NaN lands in slot 0.
    [[nodiscard]] TRIGON_HOST_DEVICE int slotOf(double value) const
    {
        int slot = 0;
        for (int left = bins + 1; left > 1; left -= left / 2) {
            slot += edges[slot + left / 2] <= value ? left / 2 : 0;
        }
        return slot + (edges[slot] <= value ? 1 : 0);
    }
};

/// An axis as a kernel sees it: only the bins that its coordinate can reach, with a closed top
/// made half-open, and with edges in whichever rising function of the coordinate is cheapest.
class KernelAxis {
public:
    KernelAxis() = default;
    /// The coordinate lies in [lowest, highest].
    KernelAxis(const Axis& axis, double lowest, double highest);

    /// For the square of the coordinate, given that it is not negative. A square is in a bin
    /// exactly when its rounded square root is in the original one.
    [[nodiscard]] KernelAxis squared() const;
    [[nodiscard]] KernelAxis mapped(const std::function<double(double)>& rising) const;

    [[nodiscard]] const std::vector<double>& edges() const { return edges_; }
    [[nodiscard]] EdgeView view() const { return {edges_.data(), bins()}; }
    [[nodiscard]] int bins() const { return static_cast<int>(edges_.size()) - 1; }
    [[nodiscard]] int slotCount() const { return bins() + 2; }
    [[nodiscard]] double min() const { return edges_.front(); }
    [[nodiscard]] double max() const { return edges_.back(); }
    /// The bin of the original axis that slot 1 stands for.
    [[nodiscard]] int firstBin() const { return firstBin_; }

private:
    std::vector<double> edges_{0.0, 1.0};
    int firstBin_ = 0;
};

} // namespace trigon
