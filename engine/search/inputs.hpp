#pragma once

#include "search/queries.hpp"

#include <memory>
#include <string>
#include <vector>

namespace trigon {
class Context;
}

namespace trigon::search {

struct QueryJob;

/// The columns of a table in the job's order, checked, and with points and centres wrapped.
struct Rows {
    std::int64_t size = 0;
    int dimensions = 0;                       ///< 0 if the file is blank
    std::vector<std::vector<double>> columns; ///< none if the file is blank
    std::vector<std::size_t> origins; ///< each row's number in the file; empty if none is left out
    std::int64_t wrapped = 0;         ///< rows that lay outside the periodic box
    std::string identity;             ///< for cache keys

    [[nodiscard]] Columns view() const;
    [[nodiscard]] std::vector<Vec3d> positions() const;
    [[nodiscard]] std::size_t bytes() const
    {
        return sizeof(double) * (size * columns.size() + origins.size());
    }
};

struct Inputs {
    std::shared_ptr<const Rows> points;
    std::shared_ptr<const Rows> queryRows; ///< the same as `points` if those are the centres
    Queries queries;                       ///< a view of `queryRows`
};

/// Each reads its files, or finds them in the cache, and refuses a row that is no point or query.
std::shared_ptr<const Rows> loadPoints(const QueryJob& job, Context& context);
Inputs loadInputs(const QueryJob& job, Context& context);

} // namespace trigon::search
