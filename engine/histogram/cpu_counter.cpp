#include "histogram/counter.hpp"

#include <algorithm>
#include <array>
#include <utility>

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
template <typename Count>
void countCells(std::span<const std::int32_t> cells, const double* ahead, Count* counts)
{
    // Increments of one counter wait for each other, and sorted or peaked rows come in long runs.
    if (cells.front() == cells.back() &&
        std::ranges::equal(cells.subspan(1), cells.first(cells.size() - 1))) {
        counts[cells.front()] += static_cast<Count>(cells.size());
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
        // Counters of 32 bits take half the cache, which pays if the rows far outnumber them.
        const std::int64_t rows = last - first;
        const bool narrow = !grid_->weighted() && std::in_range<std::uint32_t>(rows) &&
                            rows / copies_.threads() / 16 > grid_->cells();
#pragma omp parallel num_threads(copies_.threads())
        {
            Histogram& mine = copies_.mine();
            std::vector<std::uint32_t> counts(narrow ? grid_->cells() : 0);
#pragma omp for schedule(dynamic) nowait
            for (std::int64_t start = first; start < last; start += rowsPerTurn) {
                addTo(mine, counts, start, std::min(last, start + rowsPerTurn));
            }
            std::ranges::transform(counts, mine.counts, mine.counts.begin(), std::plus());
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
    /// Counts go to `narrow` instead, unless that is empty.
    void addTo(Histogram& histogram, std::span<std::uint32_t> narrow, std::int64_t first,
               std::int64_t last) const
    {
        std::array<std::int32_t, blockRows> buffer;
        for (std::int64_t row = first; row < last; row += blockRows) {
            const std::span cells(buffer.data(), std::min(blockRows, last - row));
            grid_->find(*rows_, row, cells);
            const double* const ahead = rows_->columns.front() +
                                        std::min(row + blockRows, rows_->count - std::ssize(cells));
            if (grid_->weighted()) {
                weighCells(cells, rows_->weights + row, histogram);
            } else if (narrow.empty()) {
                countCells(cells, ahead, histogram.counts.data());
            } else {
                countCells(cells, ahead, narrow.data());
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
