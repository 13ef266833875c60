#include "views/graphics.hpp"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QSurfaceFormat>
#include <QVTKOpenGLNativeWidget.h>
#include <vtkAutoInit.h>

// VTK's OpenGL classes register themselves here. CMake's vtk_module_autoinit cannot do it: it acts
// through macros that VTK's headers read, and those headers are precompiled.
VTK_MODULE_INIT(vtkInteractionStyle)
VTK_MODULE_INIT(vtkRenderingOpenGL2)
VTK_MODULE_INIT(vtkRenderingVolumeOpenGL2)

namespace trigon::views {

void prepareGraphics()
{
    QSurfaceFormat::setDefaultFormat(QVTKOpenGLNativeWidget::defaultFormat());
}

bool drawsInSoftware()
{
    static const bool software = [] {
        QOffscreenSurface surface;
        surface.create();
        QOpenGLContext context;
        if (!context.create() || !context.makeCurrent(&surface)) {
            return true;
        }
        const QByteArray name(
            reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
        return name.contains("llvmpipe") || name.contains("softpipe") || name.contains("SWR");
    }();
    return software;
}

} // namespace trigon::views
