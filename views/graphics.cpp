#include "views/graphics.hpp"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace trigon::views {

bool openContext(QOpenGLContext& context, QOffscreenSurface& surface)
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 2);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setOption(QSurfaceFormat::DeprecatedFunctions); // or all lines are one pixel wide
    context.setFormat(format);
    if (!context.create() || context.format().version() < format.version()) {
        return false;
    }
    surface.setFormat(context.format());
    surface.create();
    return context.makeCurrent(&surface);
}

bool drawsInSoftware()
{
    static const bool software = [] {
        QOffscreenSurface surface;
        QOpenGLContext context;
        if (!openContext(context, surface)) {
            return true;
        }
        const QByteArray name(
            reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
        return name.contains("llvmpipe") || name.contains("softpipe") || name.contains("SWR");
    }();
    return software;
}

} // namespace trigon::views
