#pragma once

#include "app/shell/workspace.hpp"

namespace trigon::app {

/// N-body runs, and the forces, power spectrum and halos of a snapshot.
WorkspaceKind simulateWorkspace();

} // namespace trigon::app
