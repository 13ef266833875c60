#pragma once

#include "core/solver.hpp"

namespace trigon::tracking {

/// Answers `eventQuestion`. An index beyond the events stands for the last one.
Frame pictureEvent(const Job& given, const Value& arguments, Context& context);

} // namespace trigon::tracking
