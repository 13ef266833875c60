#pragma once

#include "app/forms/editor.hpp"

namespace trigon::app {

/// The editor for what fits on one line: a flag, a choice, a number with its slider, text, file
/// names, a list of such, or a value in TOML.
Editor* makeScalarEditor(const Binding& binding);

} // namespace trigon::app
