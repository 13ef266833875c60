#pragma once

#include "app/shell/workspace.hpp"

namespace trigon::app {

/// Pairs, triplets and multipoles of a catalog.
WorkspaceKind correlateWorkspace();

} // namespace trigon::app
