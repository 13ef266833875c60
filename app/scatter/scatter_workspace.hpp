#pragma once

#include "app/shell/workspace.hpp"

namespace trigon::app {

/// X-ray scattering: the sample in 3D beside its detector frame, which follows every slider.
WorkspaceKind scatterWorkspace();

} // namespace trigon::app
