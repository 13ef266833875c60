#pragma once

#include "core/context.hpp"
#include "spatial/space.hpp"

#include <span>

namespace trigon {

/// Points that someone else owns.
struct PointSet {
    std::span<const Vec3d> positions;
    std::span<const double> weights; ///< may be empty
    Space space;
    std::string identity; ///< for cache keys
};

/// The answer to `selectQuestion`. One selection is a scan, which needs no tree and so answers the
/// first drag at once. Neighbours are counted with a tree.
Frame answerSelection(const PointSet& points, const Value& arguments, Context& context);

} // namespace trigon
