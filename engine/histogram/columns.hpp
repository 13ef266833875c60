#pragma once

#include "core/context.hpp"
#include "histogram/job.hpp"
#include "histogram/rows.hpp"

namespace trigon::histogram {

/// The rows of a job's table that pass its cuts.
struct Columns {
    std::vector<std::vector<double>> values; ///< for each axis, and then the weights if any
    std::vector<std::string> names;          ///< likewise
    bool weighted = false;
    std::int64_t rowsCut = 0;

    [[nodiscard]] Rows rows() const;
    [[nodiscard]] std::size_t bytes() const { return 8 * values.size() * values.front().size(); }
};

bool isWeighted(const HistogramJob& job);

/// A warm worker keeps them, so new axes cost no reading.
std::shared_ptr<const Columns> loadColumns(const HistogramJob& job, Context& context);

} // namespace trigon::histogram
