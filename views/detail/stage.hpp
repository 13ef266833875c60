#pragma once

#include "views/background.hpp"
#include "views/detail/canvas.hpp"
#include "views/scene_parts.hpp"

#include <vtkActor.h>
#include <vtkPolyData.h>
#include <vtkRenderer.h>
#include <vtkSmartPointer.h>

#include <future>
#include <map>

namespace trigon::views {

struct Theme;

/// One picture of a scene, and how it was taken.
struct Shot {
    SceneAxes axes;
    Camera camera;
    QSize pixels;
    double pixelRatio = 1;
    bool draft = false;
    QImage picture; ///< null without OpenGL
    double seconds = 0;
};

/// The VTK side of a scene. Call it from the GUI thread. VTK's objects change only in `arrange`,
/// which waits for a picture that is under way, so bodies may come and go at any time.
class Stage {
public:
    Stage();

    [[nodiscard]] vtkRenderer& renderer() const { return *renderer_; }

    /// `part` is a `Surface` or `Lines`. A large one is shaded in the background, and its
    /// predecessor stays until `ready` is called.
    void setBody(const std::string& name, const std::shared_ptr<const ScenePart>& part,
                 const std::function<void()>& ready);
    /// False if there was none.
    bool removeBody(const std::string& name);

    void arrange(const Shot& shot, const Theme& theme);
    /// Fills in the picture of what was last arranged.
    Shot draw(Shot shot);
    /// The same on another thread. `use` gets it on the thread of `owner`, unless `collect` is
    /// first.
    void drawLater(Shot shot, QObject& owner, std::function<void(Shot)> use);
    [[nodiscard]] bool isDrawing() const { return drawing_.valid(); }
    void wait() const;
    /// Waits for the picture of `drawLater`, if there is one.
    std::optional<Shot> collect();

private:
    struct Body {
        std::shared_ptr<const ScenePart> part;
        vtkSmartPointer<vtkPolyData> data;
    };

    vtkActor& actor(const std::string& name);

    vtkNew<vtkRenderer> renderer_;
    std::map<std::string, vtkNew<vtkActor>> actors_;
    Canvas canvas_; ///< after them, so that it frees their graphics resources while it can
    std::map<std::string, Body> bodies_;
    std::map<std::string, Background> shading_;
    std::future<Shot> drawing_;
    int started_ = 0; ///< calls of `drawLater`
};

} // namespace trigon::views
