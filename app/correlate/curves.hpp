#pragma once

#include "app/correlate/study.hpp"
#include "views/chart.hpp"

namespace trigon::app::correlate {

/// The parts of which figures are made.

/// One value for each bin.
views::Curve binnedCurve(const Axis& bins, std::vector<double> values);
/// One row of a dataset whose last dimension runs along `x`, with its errors.
std::optional<views::Curve> rowOf(const Frame& frame, const std::string& dataset, const Axis& x,
                                  std::size_t row = 0);

using CurveMaker = std::function<std::optional<views::Curve>(const Measurement&)>;
/// The study's own curve and then those of the compared results, each in its lasting colour.
std::vector<views::Curve> overlaid(const Study& study, const CurveMaker& make);

/// Linear, unless the values span decades; then logarithmic down to where they turn negative.
views::PlotAxis valueAxis(const QString& name, const QString& unit,
                          const std::vector<views::Curve>& curves);
views::Band pickedBand(const Study& study, int axis);

} // namespace trigon::app::correlate
