#include "binning/histogram.hpp"

#include "core/memory.hpp"
#include "core/parallel_for.hpp"

#include <omp.h>

#include <algorithm>

namespace trigon {

Histogram& Histogram::operator+=(const Histogram& other)
{
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        addCell(cell, other, cell);
    }
    return *this;
}

ThreadHistograms::ThreadHistograms(std::size_t cells, bool weighted, double mostThreads)
{
    const double affordable = memoryLimit() / 4 / (16 * static_cast<double>(cells + 1));
    copies_.resize(static_cast<std::size_t>(
        std::clamp<double>(std::min(affordable, mostThreads), 1, threadCount())));
    // Each thread allocates its own, which keeps small ones off each other's cache lines.
#pragma omp parallel for num_threads(threads()) schedule(static, 1)
    for (Histogram& copy : copies_) {
        copy = Histogram(cells, weighted);
    }
}

Histogram& ThreadHistograms::mine()
{
    return copies_[omp_get_thread_num()];
}

Histogram ThreadHistograms::total() const
{
    Histogram sum = copies_.front();
    std::for_each(copies_.begin() + 1, copies_.end(), [&](const Histogram& copy) { sum += copy; });
    return sum;
}

void ThreadHistograms::emptyInto(Histogram& total)
{
    for (Histogram& copy : copies_) {
        total += copy;
        std::ranges::fill(copy.counts, 0);
        std::ranges::fill(copy.sums, 0);
    }
}

} // namespace trigon
