#pragma once

#include "app/forms/editor.hpp"

namespace trigon::app {

/// For a catalog: a file, set up through the import dialog, or generated points.
Editor* makeCatalogEditor(const Binding& binding);

} // namespace trigon::app
