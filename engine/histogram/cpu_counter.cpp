#include "histogram/counter.hpp"

#include <algorithm>
#include <array>

namespace trigon::histogram {
namespace {

constexpr std::int64_t blockRows = CellGrid::mostRowsAtOnce;
constexpr std::int64_t rowsPerTurn = 64 * blockRows;

/// A thread must have enough rows to pay for waking it and for merging its copy.
double usefulThreads(const CellGrid& grid, std::int64_t rows)
{
    return static_cast<double>(rows) / static_cast<double>(rowsPerTurn + grid.places());
}

/// `ahead` is as many values as there are cells, which will be needed soon.
void countCells(std::span<const std::int32_t> cells, const double* ahead, std::int64_t* counts)
{
    // Increments of one counter wait for each other, and sorted or peaked rows come in long runs.
    if (cells.front() == cells.back() &&
        std::ranges::equal(cells.subspan(1), cells.first(cells.size() - 1))) {
        counts[cells.front()] += std::ssize(cells);
        return;
    }
    constexpr std::size_t line = 8;
    std::size_t i = 0;
    for (; i + line <= cells.size(); i += line) {
        __builtin_prefetch(ahead + i);
#pragma GCC unroll 8
        for (std::size_t j = 0; j < line; ++j) {
            ++counts[cells[i + j]];
        }
    }
    for (; i < cells.size(); ++i) {
        ++counts[cells[i]];
    }
}

void weighCells(std::span<const std::int32_t> cells, const double* weights, Histogram& histogram)
{
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::size_t place = 2 * cells[i];
        const double weight = weights[i];
        ++histogram.counts[place];
        histogram.sums[place] += weight;
        histogram.sums[place + 1] += weight * weight;
    }
}

class CpuCounter : public RowCounter {
public:
    CpuCounter(const CellGrid& grid, const Rows& rows)
        : grid_(&grid), rows_(&rows),
          copies_(grid.places(), grid.weighted(), usefulThreads(grid, rows.count))
    {
    }

    [[nodiscard]] std::int64_t granule() const override { return rowsPerTurn * copies_.threads(); }

    void add(std::int64_t first, std::int64_t last) override
    {
#pragma omp parallel for num_threads(copies_.threads()) schedule(dynamic)
        for (std::int64_t start = first; start < last; start += rowsPerTurn) {
            addTo(copies_.mine(), start, std::min(last, start + rowsPerTurn));
        }
    }

    void emptyInto(Histogram& total) override { copies_.emptyInto(total); }

    [[nodiscard]] Frame stats() const override
    {
        Frame stats;
        stats.attributes.set("strategy", "per_thread");
        stats.put("threads", Array::scalar<std::int64_t>(copies_.threads()));
        return stats;
    }

private:
    void addTo(Histogram& histogram, std::int64_t first, std::int64_t last) const
    {
        std::array<std::int32_t, blockRows> buffer;
        for (std::int64_t row = first; row < last; row += blockRows) {
            const std::span cells(buffer.data(), std::min(blockRows, last - row));
            grid_->find(*rows_, row, cells);
            if (grid_->weighted()) {
                weighCells(cells, rows_->weights + row, histogram);
            } else {
                const std::int64_t next =
                    std::min(row + blockRows, rows_->count - std::ssize(cells));
                countCells(cells, rows_->columns.front() + next, histogram.counts.data());
            }
        }
    }

    const CellGrid* grid_;
    const Rows* rows_;
    ThreadHistograms copies_;
};

} // namespace

std::unique_ptr<RowCounter> makeCpuCounter(const CellGrid& grid, const Rows& rows)
{
    return std::make_unique<CpuCounter>(grid, rows);
}

} // namespace trigon::histogram
