#pragma once

#include "app/correlate/study.hpp"

namespace trigon::app::correlate {

/// The jackknife covariance as correlation coefficients, C_ij / √(C_ii C_jj): between the bins of
/// the study's curve, or between all bins in C order. Empty if the result has none.
views::Cells correlationMatrix(const Study& study, bool allBins);

} // namespace trigon::app::correlate
