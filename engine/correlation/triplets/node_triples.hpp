#pragma once

#include "core/sink.hpp"
#include "correlation/counting/counter.hpp"
#include "correlation/triangle.hpp"

#include <memory>

namespace trigon::correlation {

/// The approximation behind `slop`, on the CPU and without regions. It descends three k-d trees
/// together (Moore et al. 2001), and bins three nodes whole once all their triangles are within
/// `slop` bin widths of one bin.
std::unique_ptr<Counter> countNodeTriples(const Pass& pass, const TriangleBinning& binning,
                                          double slop, const Sink& sink);

} // namespace trigon::correlation
