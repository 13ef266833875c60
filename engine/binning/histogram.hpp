#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace trigon {

/// Counts, and optionally sums of weights, in a flat run of cells.
struct Histogram {
    std::vector<std::int64_t> counts;
    std::vector<double> sums; ///< empty without weights

    Histogram() = default;
    Histogram(std::size_t cells, bool weighted) : counts(cells), sums(weighted ? cells : 0) {}

    [[nodiscard]] bool weighted() const { return !sums.empty(); }
    [[nodiscard]] double sumAt(std::size_t cell) const
    {
        return weighted() ? sums[cell] : static_cast<double>(counts[cell]);
    }
    [[nodiscard]] std::size_t bytes() const { return 8 * (counts.size() + sums.size()); }

    void add(std::size_t cell, double weight)
    {
        ++counts[cell];
        if (weighted()) {
            sums[cell] += weight;
        }
    }
    /// Adds the cell `from` of `other` to the cell `to`.
    void addCell(std::size_t to, const Histogram& other, std::size_t from)
    {
        counts[to] += other.counts[from];
        if (weighted()) {
            sums[to] += other.sumAt(from);
        }
    }
    Histogram& operator+=(const Histogram& other);
};

/// A histogram for each OpenMP thread, or for as many threads as memory allows.
class ThreadHistograms {
public:
    ThreadHistograms(std::size_t cells, bool weighted,
                     double mostThreads = std::numeric_limits<double>::infinity());

    /// Run parallel regions with this many.
    [[nodiscard]] int threads() const { return static_cast<int>(copies_.size()); }
    /// The calling thread's.
    Histogram& mine();
    [[nodiscard]] Histogram total() const;
    /// Adds all to `total`, and starts again from zero.
    void emptyInto(Histogram& total);

private:
    std::vector<Histogram> copies_;
};

} // namespace trigon
