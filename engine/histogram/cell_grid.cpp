#include "histogram/cell_grid.hpp"

#include "core/error.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace trigon::histogram {
namespace {

/// The datasets of a result while they are gathered.
struct Tally {
    std::vector<std::int64_t> flow, counts, underflow, overflow;
    std::vector<double> sums, squares;
};

/// Takes the cells from `cell` on, whose slots on the axes before `axis` are all bins if `inside`.
/// Returns their rows.
std::int64_t gather(const CellGrid& grid, const Histogram& histogram, std::size_t axis,
                    std::size_t cell, bool inside, Tally& tally)
{
    const EdgeView view = grid.axes()[axis].view();
    std::int64_t rows = 0;
    for (int slot = 0; slot < view.slotCount(); ++slot) {
        const std::size_t inner = cell * grid.axes()[axis].slotCount() + slot;
        const bool interior = inside && view.isBin(slot);
        std::int64_t count = 0;
        if (axis + 1 < grid.axes().size()) {
            count = gather(grid, histogram, axis + 1, inner, interior, tally);
        } else {
            count = tally.flow.emplace_back(histogram.counts[inner * grid.placesPerCell()]);
            if (interior) {
                tally.counts.push_back(count);
            }
            if (interior && grid.weighted()) {
                tally.sums.push_back(histogram.sums[2 * inner]);
                tally.squares.push_back(histogram.sums[2 * inner + 1]);
            }
        }
        if (!view.isBin(slot)) {
            (slot == 0 ? tally.underflow : tally.overflow)[axis] += count;
        }
        rows += count;
    }
    return rows;
}

} // namespace

CellGrid::CellGrid(const std::vector<Axis>& axes, bool weighted) : weighted_(weighted)
{
    requireRoom(axes, weighted);
    for (const Axis& axis : axes) {
        cells_ *= axes_.emplace_back(axis).slotCount();
    }
}

double CellGrid::requireRoom(const std::vector<Axis>& axes, bool weighted)
{
    constexpr double mostCells = 1e9; // their places are numbered in 32 bits
    double cells = 1;
    std::vector<std::string> sizes;
    for (const Axis& axis : axes) {
        cells *= axis.size() + 3;
        sizes.push_back(formatCount(axis.size()));
    }
    // A counter's copy, the total, and the result.
    const double bytes = cells * (weighted ? 32 + 32 + 32 : 8 + 8 + 16);
    const std::string what = fmt::format("a histogram of {} bins", join(sizes, " × "));
    try {
        requireMemory(bytes, what, "It is too large: use fewer bins.");
    } catch (const InputError& error) {
        throw error.under("axes");
    }
    if (cells > mostCells) {
        throw InputError("axes", what + " is too large: the limit is 10⁹ cells in memory. Use "
                                        "fewer bins.");
    }
    return bytes;
}

void CellGrid::find(const Rows& rows, std::int64_t first, std::span<std::int32_t> found) const
{
    axes_.front().find({rows.columns.front() + first, found.size()}, found.data());
    std::array<std::int32_t, mostRowsAtOnce> next;
    for (std::size_t axis = 1; axis < axes_.size(); ++axis) {
        axes_[axis].find({rows.columns[axis] + first, found.size()}, next.data());
        const int stride = axes_[axis].slotCount();
        for (std::size_t i = 0; i < found.size(); ++i) {
            found[i] = found[i] * stride + next[i];
        }
    }
    for (std::size_t i = 0; weighted_ && i < found.size(); ++i) {
        found[i] = std::isfinite(rows.weights[first + i]) ? found[i] : cells_ - 1;
    }
}

Frame CellGrid::unpack(const Histogram& histogram) const
{
    Frame result;
    Array::Shape shape;
    Array::Shape flowShape;
    for (const AxisSlots& axis : axes_) {
        const EdgeView view = axis.view();
        result.put(fmt::format("edges_{}", shape.size()),
                   Array(std::vector(view.edges, view.edges + view.bins + 1)));
        shape.push_back(view.bins);
        flowShape.push_back(view.slotCount());
    }
    Tally tally;
    tally.flow.reserve(elementCount(flowShape));
    tally.counts.reserve(elementCount(shape));
    tally.sums.reserve(weighted_ ? elementCount(shape) : 0);
    tally.squares.reserve(tally.sums.capacity());
    tally.underflow.resize(axes_.size());
    tally.overflow.resize(axes_.size());
    std::int64_t nan = -gather(*this, histogram, 0, 0, true, tally);
    for (int place = 0; place < places(); place += placesPerCell()) {
        nan += histogram.counts[place];
    }

    result.put("counts_flow", {std::move(tally.flow), flowShape, "rows"});
    result.put("counts", {std::move(tally.counts), shape, "rows"});
    result.put("underflow", Array(std::move(tally.underflow), "rows"));
    result.put("overflow", Array(std::move(tally.overflow), "rows"));
    result.put("n_nan", Array::scalar(nan, "rows"));
    if (weighted_) {
        result.put("sum_w", {std::move(tally.sums), shape, ""});
        result.put("sum_w2", {std::move(tally.squares), shape, ""});
    }
    return result;
}

} // namespace trigon::histogram
