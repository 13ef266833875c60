#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkNew.h>

#include <optional>

namespace trigon::views {

/// Lets VTK draw into an image, in an OpenGL context of its own.
///
/// An OpenGL widget would spare the copy. But Qt composes a window that holds one through OpenGL,
/// whole and on every repaint of anything, which takes a software renderer over 30 ms. The copy
/// takes a few, and only when a scene changes.
class Canvas {
public:
    Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    [[nodiscard]] vtkRenderWindow& window() const { return *window_; }
    /// `size` is in the screen's own pixels. Null if there is no OpenGL 3.2.
    QImage draw(QSize size);
    /// On the GUI thread. Any one thread may then call `draw`.
    void release();

private:
    bool isOpen();
    void makeCurrent();
    void tellIfCurrent(vtkObject* sender, unsigned long event, void* answer);

    QOffscreenSurface surface_;
    QOpenGLContext context_;
    vtkNew<vtkGenericOpenGLRenderWindow> window_;
    std::optional<bool> opened_;
    bool initialised_ = false;
};

} // namespace trigon::views
