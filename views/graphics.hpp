#pragma once

class QOffscreenSurface;
class QOpenGLContext;

namespace trigon::views {

/// Creates a context of the OpenGL version that VTK needs, and makes it current. False if there is
/// none to be had.
bool openContext(QOpenGLContext& context, QOffscreenSurface& surface);

/// Whether OpenGL runs on the CPU, or not at all. Needs the application.
bool drawsInSoftware();

} // namespace trigon::views
