#pragma once

#include "views/histogram.hpp"

namespace trigon::app::lab {

/// A histogram of sums with neighbouring bins added up, so that no axis has more than `mostBins`.
views::Histogram coarsened(const views::Histogram& fine, int mostBins);

} // namespace trigon::app::lab
