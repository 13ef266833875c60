#pragma once

#include "app/shell/workspace.hpp"

namespace trigon::app {

/// The job `query`: its points, its queries coloured by their counts, and how those are spread.
WorkspaceKind queriesWorkspace();

} // namespace trigon::app
