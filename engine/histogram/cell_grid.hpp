#pragma once

#include "binning/histogram.hpp"
#include "core/frame.hpp"
#include "histogram/axis_slots.hpp"
#include "histogram/rows.hpp"

namespace trigon::histogram {

/// Gives every row a cell, so that kernels need no special cases. Cells are the combinations of the
/// axes' slots in C order; the last one, NaN on every axis, also takes rows without a finite
/// weight.
///
/// With weights a cell takes two places in a `Histogram`: the first has its count and the sum of w,
/// and the second the sum of w².
class CellGrid {
public:
    /// The axes must outlive this.
    CellGrid(const std::vector<Axis>& axes, bool weighted);

    /// The host memory that counting on these axes takes. Refuses too much.
    static double requireRoom(const std::vector<Axis>& axes, bool weighted);

    [[nodiscard]] const std::vector<AxisSlots>& axes() const { return axes_; }
    [[nodiscard]] bool weighted() const { return weighted_; }
    [[nodiscard]] int cells() const { return cells_; }
    [[nodiscard]] int placesPerCell() const { return weighted_ ? 2 : 1; }
    [[nodiscard]] int places() const { return cells_ * placesPerCell(); }

    static constexpr std::size_t mostRowsAtOnce = 512;
    /// The cells of `found.size()` rows from `first` on.
    void find(const Rows& rows, std::int64_t first, std::span<std::int32_t> found) const;

    /// The result's edges, counts and sums, and `n_nan`.
    [[nodiscard]] Frame unpack(const Histogram& histogram) const;

private:
    std::vector<AxisSlots> axes_;
    bool weighted_;
    int cells_ = 1;
};

} // namespace trigon::histogram
