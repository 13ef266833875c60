#include "views/detail/canvas.hpp"

#include "views/graphics.hpp"

#include <QThread>
#include <vtkAutoInit.h>
#include <vtkCommand.h>
#include <vtkUnsignedCharArray.h>

#include <mutex>

// VTK's OpenGL classes register themselves here. CMake's vtk_module_autoinit cannot do it: it acts
// through macros that VTK's headers read, and those headers are precompiled.
VTK_MODULE_INIT(vtkRenderingOpenGL2)
VTK_MODULE_INIT(vtkRenderingVolumeOpenGL2)

namespace trigon::views {

Canvas::Canvas()
{
    window_->SetReadyForRendering(false);
    window_->SetMultiSamples(4);
    window_->SetFrameBlitModeToNoBlit();
    window_->AddObserver(vtkCommand::WindowMakeCurrentEvent, this, &Canvas::makeCurrent);
    window_->AddObserver(vtkCommand::WindowIsCurrentEvent, this, &Canvas::tellIfCurrent);
}

Canvas::~Canvas()
{
    if (initialised_) {
        makeCurrent();
        window_->Finalize();
        window_->SetReadyForRendering(false);
    }
    window_->RemoveAllObservers();
    context_.moveToThread(QThread::currentThread());
}

bool Canvas::isOpen()
{
    if (!opened_) {
        opened_ = openContext(context_, surface_);
    }
    return *opened_;
}

void Canvas::release()
{
    if (isOpen() && context_.thread() != nullptr) {
        context_.doneCurrent();
        context_.moveToThread(nullptr);
    }
}

void Canvas::makeCurrent()
{
    if (context_.isValid()) {
        context_.moveToThread(QThread::currentThread());
        context_.makeCurrent(&surface_);
    }
}

void Canvas::tellIfCurrent(vtkObject* /*sender*/, unsigned long /*event*/, void* answer)
{
    *static_cast<bool*>(answer) = QOpenGLContext::currentContext() == &context_;
}

QImage Canvas::draw(QSize size)
{
    if (!isOpen() || size.isEmpty()) {
        return {};
    }
    static std::mutex oneAtATime; // VTK keeps OpenGL's functions in global variables
    const std::scoped_lock lock(oneAtATime);
    makeCurrent();
    if (!std::exchange(initialised_, true)) {
        const auto lookUp = [](void* context, const char* name) {
            return static_cast<QOpenGLContext*>(context)->getProcAddress(name);
        };
        window_->SetOpenGLSymbolLoader(lookUp, &context_);
        window_->SetReadyForRendering(true);
        window_->SetOwnContext(0);
        window_->OpenGLInit();
    }
    window_->SetSize(size.width(), size.height());
    window_->Render();
    vtkNew<vtkUnsignedCharArray> pixels;
    window_->GetPixelData(0, 0, size.width() - 1, size.height() - 1, 1, pixels, 0);
    release();
    const QImage upsideDown(pixels->GetPointer(0), size.width(), size.height(), 3 * size.width(),
                            QImage::Format_RGB888);
    return upsideDown.convertToFormat(QImage::Format_RGB32)
        .transformed(QTransform::fromScale(1, -1));
}

} // namespace trigon::views
