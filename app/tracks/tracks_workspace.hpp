#pragma once

#include "app/shell/workspace.hpp"

namespace trigon::app {

/// Track seeding: one event at each stage of the automaton, and the score of all events.
WorkspaceKind tracksWorkspace();

} // namespace trigon::app
