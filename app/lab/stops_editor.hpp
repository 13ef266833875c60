#pragma once

#include "app/forms/editor.hpp"

namespace trigon::app::lab {

/// A slider with a stop for each choice of a key.
Editor* makeStopsEditor(const Binding& binding);

} // namespace trigon::app::lab
