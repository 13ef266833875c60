#pragma once

#include "core/context.hpp"
#include "correlation/catalog.hpp"
#include "correlation/triangle.hpp"
#include "spatial/space.hpp"

namespace trigon::correlation {

/// Up to `count` different triangles of `catalog` that have an entry in `bin`, as float32
/// [n, 3, 3]. They come from pivots all over the catalog, and the search is bounded in work, so a
/// rare shape in a large catalog may yield fewer.
Array sampleTriangles(const Catalog& catalog, const Space& space, const TriangleBinning& binning,
                      const TriangleBin& bin, std::size_t count, Context& context);

} // namespace trigon::correlation
