#pragma once

#include "core/context.hpp"
#include "histogram/cell_grid.hpp"
#include "histogram/launch.hpp"

#include <memory>

namespace trigon::histogram {

/// Counts rows into the cells of a grid, on one device. The grid and the rows must outlive it.
class RowCounter {
public:
    RowCounter() = default;
    RowCounter(const RowCounter&) = delete;
    RowCounter& operator=(const RowCounter&) = delete;
    virtual ~RowCounter() = default;

    /// Enough rows to occupy the device.
    [[nodiscard]] virtual std::int64_t granule() const = 0;
    virtual void add(std::int64_t first, std::int64_t last) = 0;
    /// Adds what has been counted to `total`, and starts again from zero.
    virtual void emptyInto(Histogram& total) = 0;
    /// How it counts: the content of the result's `stats`.
    [[nodiscard]] virtual Frame stats() const = 0;
};

std::unique_ptr<RowCounter> makeCpuCounter(const CellGrid& grid, const Rows& rows);
/// Only with a GPU.
std::unique_ptr<RowCounter> makeGpuCounter(const CellGrid& grid, const Rows& rows,
                                           const LaunchWishes& wishes, Sink& sink);

/// For the context's device.
inline std::unique_ptr<RowCounter> makeCounter(const CellGrid& grid, const Rows& rows,
                                               [[maybe_unused]] const LaunchWishes& wishes,
                                               [[maybe_unused]] Context& context)
{
    if constexpr (withCuda) {
        if (context.device() == Device::Cuda) {
            return makeGpuCounter(grid, rows, wishes, context.sink());
        }
    }
    return makeCpuCounter(grid, rows);
}

} // namespace trigon::histogram
