#pragma once

#include "app/shell/workspace.hpp"

namespace trigon::app {

/// Two binnings of one set of triangles, the race of the GPU's strategies, and histograms of
/// tables.
WorkspaceKind labWorkspace();

} // namespace trigon::app
