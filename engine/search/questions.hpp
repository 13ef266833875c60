#pragma once

#include <cstdint>
#include <string_view>

/// What the window gets from the query solver.
///
/// Its pictures show an even sample of at most `mostShown` rows. A *frame* has `view/counts`: the
/// counts of the sampled queries, as far as they are done. So has the result.
namespace trigon::search::questions {

constexpr std::int64_t mostShown = 100'000;

/// The job's geometry:
///
///     data/position      float32 [n, 3], the sampled points; z is 0 in two dimensions
///     data/bounds        float32 [2, 3], the corners of the box round all points
///     queries/position   float32 [n, 3], the centres of the sampled queries
///     queries/reach      float32 [n, 3], their half widths or radius
///     NAME/rows          int64, how many there are in all
///
/// Boxes are cut to the bounds of the points. The attribute `dimensions` is 2 or 3.
constexpr std::string_view picture = "picture";

} // namespace trigon::search::questions
