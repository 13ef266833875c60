#include "views/graphics.hpp"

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

} // namespace trigon::views
