#pragma once

namespace trigon::views {

/// Chooses the OpenGL format that the 3D views need. Call it before creating the `QApplication`.
void prepareGraphics();

} // namespace trigon::views
