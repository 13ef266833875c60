#pragma once

#include "app/forms/editor.hpp"

namespace trigon::app {

/// Whether the field takes several rows: a table, a map, or a list of tables.
bool isCompound(const Field& field);

Editor* makeCompoundEditor(const Binding& binding);

/// For an `Axis`: its range, count and spacing, or its edges, above a ruler that shows the bins.
Editor* makeAxisEditor(const Binding& binding);

} // namespace trigon::app
