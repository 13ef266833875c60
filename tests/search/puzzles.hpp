#pragma once

#include "core/context.hpp"
#include "support/scratch.hpp"

#include <QString>

#include <optional>

namespace trigon::test {

using NumberRows = std::vector<std::vector<double>>;
using Lists = std::vector<std::vector<std::int64_t>>;

/// A query job with its tables.
struct Puzzle {
    int dimensions = 2;
    bool ball = false;
    std::string boundary = "closed";
    std::optional<double> size; ///< half width or radius
    std::optional<double> box;
    NumberRows points;
    std::optional<NumberRows> queries;

    /// Any kind of job. Numbers lie on a coarse grid or one float64 step beside it, so that many
    /// points are equal and many lie on a surface or just miss it.
    static Puzzle random(int seed, int points, int queries);

    /// Writes the tables, and returns the job with `keys` added.
    std::string job(Scratch& folder, const std::string& keys = "") const;
    /// Every query against every point, by the definition.
    [[nodiscard]] Lists plainAnswer() const;
};

Lists listsOf(const Frame& result);

/// Empty if the solver's counts and lists are `expected`, or else the first difference.
QString differenceFrom(const Lists& expected, const Puzzle& puzzle, Device device,
                       const std::string& keys = "");

} // namespace trigon::test
