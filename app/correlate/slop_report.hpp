#pragma once

#include "app/correlate/measurement.hpp"

namespace trigon::app::correlate {

double slopOf(const Job& job);
Job withSlop(const Job& job, double slop);

/// What an approximation saved and what it cost, in time and in the error of the counts and of
/// `estimator`. Empty unless the two are finished results of one job, with and without slop.
QString slopReport(const Measurement& first, const Measurement& second, const Quantity& estimator);

} // namespace trigon::app::correlate
