#pragma once

#include "views/colour_scale.hpp"
#include "views/scene_parts.hpp"
#include "views/view.hpp"

#include <map>
#include <memory>

class vtkRenderer;

namespace trigon::views {

struct Shot;
class Stage;

/// A 3D picture in a labelled box: VTK draws the bodies, and Qt the text and outlines over them.
/// A drag turns it, Shift or the middle button pans, the wheel zooms and a double click resets.
/// Changes are drawn together and a little later. A software renderer draws on another thread,
/// while the last picture stays on show.
class Scene : public View {
    Q_OBJECT
public:
    explicit Scene(QWidget* parent = nullptr);
    ~Scene() override;

    /// A scene without axes is empty.
    void setAxes(std::optional<SceneAxes> axes);
    [[nodiscard]] const std::optional<SceneAxes>& axes() const { return axes_; }
    /// Adds a part, or replaces the one so named. Set themed parts again on `themeChanged`.
    /// The one named "selection" is left out of figures unless they ask for it.
    void setPart(const std::string& name, ScenePart part);
    /// In place of all parts. Those that keep their names do not blink.
    void setParts(std::map<std::string, ScenePart> parts);
    void removePart(const std::string& name);
    [[nodiscard]] bool hasPart(const std::string& name) const;
    /// A line of small print in the lower left corner.
    void setCaption(const QString& caption);
    [[nodiscard]] const QString& caption() const { return caption_; }

    /// Where the camera starts and returns to.
    void setHome(const Viewpoint& home);
    void setViewpoint(const Viewpoint& viewpoint);
    [[nodiscard]] const Viewpoint& viewpoint() const { return viewpoint_; }
    [[nodiscard]] Camera camera() const;
    /// That of the picture on show, which may lag. Use it for what is painted over the picture.
    [[nodiscard]] Camera shownCamera() const;

    /// Has VTK draw at once what is waiting to be drawn. `grab` does so by itself.
    void flush();

    [[nodiscard]] bool isEmpty() const override { return !axes_; }
    /// The points of its parts.
    [[nodiscard]] Table table() const override;
    [[nodiscard]] Model model() const override;
    void addActionsTo(QMenu& menu) override;

signals:
    /// By the user. Connect it to another scene's `setViewpoint` to link their cameras.
    void viewpointChanged(const trigon::views::Viewpoint& viewpoint);

protected:
    /// Props of a subclass join it in the constructor, and change only in `prepareRender`.
    [[nodiscard]] vtkRenderer& renderer() const;
    /// A subclass with props calls it in its destructor.
    void awaitRender();
    void requestRender();
    /// Just before each picture. A `draft` is one of many while the camera moves.
    virtual void prepareRender(bool draft);
    virtual void noteDraftTime(double seconds);
    void setColourBar(std::optional<ColourScale> colours, const QString& title);

    void paintView(QPainter& painter) override;
    void moveDrag(const Drag& drag) override;
    void zoomAt(QPointF position, double factor) override;
    void resetView() override;
    void noteDisplay(Value& display) const override;
    void takeDisplay(const Value& display) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Pacing;

    void turnTo(const Viewpoint& viewpoint);
    [[nodiscard]] bool needsShot() const;
    Shot arrangeShot();
    void takeShot(Shot shot);
    void drawInBackground();
    void paintShot(QPainter& painter, const Shot& shot) const;

    std::unique_ptr<Stage> stage_;
    std::unique_ptr<Pacing> pacing_;
    std::unique_ptr<Shot> shown_;
    std::optional<SceneAxes> axes_;
    std::map<std::string, std::shared_ptr<const ScenePart>> parts_;
    Viewpoint home_;
    Viewpoint viewpoint_;
    QString caption_;
    std::optional<ColourScale> colours_;
    QString colourTitle_;
};

} // namespace trigon::views
