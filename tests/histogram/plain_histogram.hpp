#pragma once

#include "histogram/columns.hpp"
#include "histogram/counter.hpp"

#include <QString>

namespace trigon::test {

/// Axes, and rows to be binned on them.
struct BinningProblem {
    std::vector<Axis> axes;
    histogram::Columns columns;
};

/// One to three axes of every sort, from `seed`. Values lie on edges, one step beside them, in runs
/// and far outside; some values and weights are not finite.
BinningProblem awkwardProblem(std::uint64_t seed, std::int64_t rows = 5000);

/// Empty if `counter` finds what a binary search for each value does; else the first difference.
QString differenceFromPlain(const BinningProblem& problem, const histogram::CellGrid& grid,
                            histogram::RowCounter& counter);

/// The count of the one bin into which `counter` puts its `rows` rows, `times` over.
std::int64_t countRepeatedly(const histogram::CellGrid& grid, histogram::RowCounter& counter,
                             std::int64_t rows, int times);

} // namespace trigon::test
