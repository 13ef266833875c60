#pragma once

#include "core/job.hpp"
#include "io/table_source.hpp"
#include "search/choices.hpp"

#include <optional>

namespace trigon::search {

Choices<Shape> choices(Shape tag);
Choices<Boundary> choices(Boundary tag);
Choices<Output> choices(Output tag);
Choices<Strategy> choices(Strategy tag);

/// For each box or ball, the points inside it.
struct QueryJob : Division {
    Shape shape = Shape::Box;
    Boundary boundary = Boundary::Closed;
    std::optional<double> halfWidth;
    std::optional<double> radius;
    std::optional<double> box;
    Output output = Output::Indices;
    io::TableSource data;
    std::optional<io::TableSource> queries; ///< without them, every point is a centre

    /// The half width or radius of all queries, unless each has its own size.
    [[nodiscard]] std::optional<double> size() const
    {
        return shape == Shape::Box ? halfWidth : radius;
    }
};
void describe(Schema<QueryJob>& schema);

const JobKind& queryKind();

} // namespace trigon::search
