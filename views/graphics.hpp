#pragma once

namespace trigon::views {

/// Chooses the OpenGL format that the 3D views need. Call it before creating the `QApplication`.
void prepareGraphics();

/// Whether OpenGL runs on the CPU, or not at all. Needs the application.
bool drawsInSoftware();

} // namespace trigon::views
