#pragma once

#include "core/axis_codec.hpp"
#include "core/job.hpp"
#include "histogram/strategy.hpp"
#include "io/table_source.hpp"

namespace trigon::histogram {

constexpr std::size_t mostAxes = 3;

struct HistogramJob {
    io::TableSource data;
    std::vector<Axis> axes;
    std::optional<io::ColumnRef> weight;
    std::vector<io::Cut> cuts;
    Strategy strategy = Strategy::Auto;
    std::optional<int> blockSize;
    std::optional<int> gridSize;
};

Choices<Strategy> choices(Strategy tag);
void describe(Schema<HistogramJob>& schema);

const JobKind& histogramKind();

/// A question without arguments. The answer is the job's result for linear axes that have the job's
/// numbers of bins and span the finite values of their columns.
constexpr const char* fittedQuestion = "fitted";

} // namespace trigon::histogram
