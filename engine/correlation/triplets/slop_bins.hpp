#pragma once

#include "correlation/triangle.hpp"

#include <array>
#include <optional>

namespace trigon::correlation {

struct Range {
    double low = 0;
    double high = 0;
};

/// The bins of the entries that all triangles of a set may be given; dropped entries are left out.
struct SharedBins {
    std::array<std::size_t, 3> indices{};
    int count = 0;
};

/// For triangles whose three sides, all above 0, lie in `sides`. Nothing if an entry would have to
/// move by more than `slop` times the width of its bin. Single triangles always have an answer.
std::optional<SharedBins> sharedBins(const TriangleBinning& binning,
                                     const std::array<Range, 3>& sides, double slop);

} // namespace trigon::correlation
