#pragma once

#include "core/value.hpp"
#include "views/scaling.hpp"

#include <optional>

namespace trigon::views {

const char* nameOf(Scale scale);
std::optional<Scale> scaleNamed(const Value& name);
/// Empty unless it is a list of nothing else.
std::vector<double> finiteNumbers(const Value& list);

} // namespace trigon::views
