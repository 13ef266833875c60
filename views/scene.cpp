#include "views/scene.hpp"

#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "views/background.hpp"
#include "views/colour_bar.hpp"
#include "views/detail/actors.hpp"
#include "views/detail/canvas.hpp"
#include "views/detail/display_values.hpp"
#include "views/detail/painting.hpp"
#include "views/detail/scene_axes.hpp"

#include <QMenu>
#include <QPainter>
#include <QTimer>
#include <QtMath>
#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkLight.h>
#include <vtkNew.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>

namespace trigon::views {
namespace {

constexpr const char* noOpenGl =
    "3D views need OpenGL 3.2, which this display lacks. Mesa provides it without a GPU.";

/// A key light above the camera's left shoulder, and a weaker one from the right.
void addLights(vtkRenderer& renderer)
{
    for (const auto& [elevation, azimuth, intensity] :
         {std::array{32.0, -38.0, 1.0}, std::array{0.0, 60.0, 0.25}}) {
        vtkNew<vtkLight> light;
        light->SetLightTypeToCameraLight();
        light->SetDirectionAngle(elevation, azimuth);
        light->SetIntensity(intensity);
        renderer.AddLight(light);
    }
}

void place(vtkCamera& lens, const Camera& camera, QSizeF size)
{
    lens.SetPosition(camera.position.x, camera.position.y, camera.position.z);
    lens.SetFocalPoint(camera.focus.x, camera.focus.y, camera.focus.z);
    lens.SetViewUp(camera.up.x, camera.up.y, camera.up.z);
    lens.SetViewAngle(qRadiansToDegrees(2 * std::atan(size.height() / 2 / camera.focalLength)));
    lens.SetWindowCenter(1 - 2 * camera.centre.x() / size.width(),
                         2 * camera.centre.y() / size.height() - 1);
}

} // namespace

struct Scene::Stage {
    vtkNew<vtkRenderer> renderer;
    std::map<std::string, vtkNew<vtkActor>> actors;
    Canvas canvas; ///< after them, so that it frees their graphics resources while it can
    std::map<std::string, Background> shading; ///< of large surfaces
    QImage picture;
    QTimer pending;  ///< runs until the next picture
    QTimer settling; ///< runs while the camera counts as moving
    Stopwatch sinceRender;
    double renderSeconds = 0;
    bool stale = true;

    vtkActor& actor(const std::string& name)
    {
        const auto [entry, added] = actors.try_emplace(name);
        if (added) {
            renderer->AddActor(entry->second);
        }
        return *entry->second;
    }
};

Scene::Scene(QWidget* parent) : View(parent), stage_(std::make_unique<Stage>())
{
    stage_->canvas.window().AddRenderer(stage_->renderer);
    // Order-independent transparency loses emissive points, and costs a software renderer dearly.
    stage_->renderer->SetUseOIT(false);
    addLights(*stage_->renderer);

    stage_->pending.setSingleShot(true);
    stage_->settling.setSingleShot(true);
    connect(&stage_->pending, &QTimer::timeout, this, [this] { update(); });
    connect(&stage_->settling, &QTimer::timeout, this, &Scene::requestRender);
    connect(this, &View::themeChanged, this, &Scene::requestRender);
}

Scene::~Scene() = default;

void Scene::setAxes(std::optional<SceneAxes> axes)
{
    axes_ = std::move(axes);
    // A flat or pointlike box gets some depth, so that the camera has something to fit.
    const double least = axes_ && axes_->box.diagonal() > 0 ? axes_->box.diagonal() / 1000 : 1;
    for (int axis = 0; axis < 3 && axes_; ++axis) {
        axes_->box.max[axis] = std::max(axes_->box.max[axis], axes_->box.min[axis] + least);
    }
    requestRender();
}

void Scene::setPart(const std::string& name, ScenePart part)
{
    constexpr std::size_t mostTrianglesAtOnce = 10'000;
    const auto kept = parts_[name] = std::make_shared<const ScenePart>(std::move(part));
    if (const auto* surface = std::get_if<Surface>(kept.get())) {
        const auto shade = [kept] { return polyDataOf(std::get<Surface>(*kept)); };
        const auto draw = [this, name, kept](const vtkSmartPointer<vtkPolyData>& data) {
            fillActor(stage_->actor(name), std::get<Surface>(*kept), data);
            requestRender();
        };
        if (surface->triangles.size() > mostTrianglesAtOnce) {
            stage_->shading[name].run(shade, draw);
        } else {
            stage_->shading.erase(name);
            draw(shade());
        }
    } else if (const auto* lines = std::get_if<Lines>(kept.get())) {
        fillActor(stage_->actor(name), *lines, pixelRatio());
        requestRender();
    } else {
        repaintView();
    }
}

void Scene::removePart(const std::string& name)
{
    if (const auto removed = stage_->actors.extract(name)) {
        stage_->renderer->RemoveActor(removed.mapped());
        requestRender();
    }
    stage_->shading.erase(name);
    parts_.erase(name);
    repaintView();
}

bool Scene::hasPart(const std::string& name) const
{
    return parts_.contains(name);
}

void Scene::setCaption(const QString& caption)
{
    caption_ = caption;
    repaintView();
}

void Scene::setColourBar(std::optional<ColourScale> colours, const QString& title)
{
    colours_ = std::move(colours);
    colourTitle_ = title;
    requestRender();
}

void Scene::setHome(const Viewpoint& home)
{
    home_ = home;
    viewpoint_ = home;
    requestRender();
}

void Scene::setViewpoint(const Viewpoint& viewpoint)
{
    if (viewpoint != viewpoint_) {
        viewpoint_ = viewpoint;
        stage_->settling.start(250);
        stage_->stale = true;
        stage_->pending.start(0);
    }
}

Camera Scene::camera() const
{
    const QFontMetricsF metrics(font());
    const double line = metrics.height();
    const QMarginsF labels(3.7 * line, 8,
                           colours_ ? colourBarWidth(metrics) + 1.6 * line : 2 * line, 3.3 * line);
    return {axes_ ? axes_->box : Box(), home_, viewpoint_, QRectF(rect()) - labels};
}

vtkRenderer& Scene::renderer() const
{
    return *stage_->renderer;
}

void Scene::requestRender()
{
    stage_->stale = true;
    if (!stage_->pending.isActive()) {
        // Rest for three times as long as the last picture took.
        const double rest =
            std::min(3 * stage_->renderSeconds, 0.7) - stage_->sinceRender.seconds();
        stage_->pending.start(static_cast<int>(1000 * std::max(rest, 0.0)));
    }
}

void Scene::prepareRender(bool /*draft*/) {}
void Scene::noteDraftTime(double /*seconds*/) {}

void Scene::stageRender()
{
    const QColor background = theme().surface;
    renderer().SetBackground(background.redF(), background.greenF(), background.blueF());
    const Camera seen = camera();
    fillActor(stage_->actor("box edges"), boxEdges(*axes_, seen, theme()), pixelRatio());
    fillActor(stage_->actor("wall grid"), wallGrid(*axes_, seen, theme()), pixelRatio());
    for (const auto& [name, part] : parts_) {
        if (const auto* lines = std::get_if<Lines>(part.get())) {
            stage_->actor(name).GetProperty()->SetLineWidth(
                static_cast<float>(lines->width * pixelRatio()));
        }
    }
    place(*renderer().GetActiveCamera(), seen, size());
    prepareRender(stage_->settling.isActive() && !sheet());
    renderer().ResetCameraClippingRange();
}

void Scene::flush()
{
    const QSize pixels = size() * pixelRatio();
    if (isEmpty() || (!stage_->stale && stage_->picture.size() == pixels)) {
        return;
    }
    stage_->stale = sheet().has_value();
    const Stopwatch stopwatch;
    stageRender();
    stage_->picture = stage_->canvas.draw(pixels);
    stage_->picture.setDevicePixelRatio(pixelRatio());
    stage_->renderSeconds = stopwatch.seconds();
    stage_->sinceRender = {};
    if (stage_->settling.isActive() && !sheet()) {
        noteDraftTime(stage_->renderSeconds);
        stage_->settling.start();
    }
}

void Scene::prepareSheet()
{
    stage_->stale = true;
    flush();
    if (stage_->picture.isNull()) {
        throw Error(std::string(noOpenGl) + " Without a display, start Trigon through xvfb-run.");
    }
}

void Scene::paintView(QPainter& painter)
{
    if (stage_->picture.isNull()) {
        paintPlaceholder(painter, rect(), noOpenGl, theme());
        return;
    }
    if (sheet()) {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(rect(), stage_->picture);
        painter.setClipRect(rect());
    } else {
        painter.drawImage(0, 0, stage_->picture);
    }
    const Camera seen = camera();
    paintSceneAxes(painter, *axes_, seen, theme());
    for (const auto& [name, part] : parts_) {
        if (showsSelection() || name != "selection") {
            paintScenePart(painter, *part, seen, theme());
        }
    }
    const QFontMetricsF metrics(font());
    if (colours_) {
        QRectF bar(0, 0, colourBarWidth(metrics), std::min(height() * 0.72, 280.0));
        bar.moveTopRight({width() - 4.0, std::round((height() - bar.height()) / 2)});
        paintColourBar(painter, bar, *colours_, colourTitle_, theme());
    }
    painter.setPen(theme().mutedText);
    paintText(painter, {10, height() - 4.0}, {1, -1},
              metrics.elidedText(caption_, Qt::ElideRight, width() - 20));
}

void Scene::repaintView()
{
    // Painting now would cut short the rest before the next picture.
    if (!stage_->pending.isActive()) {
        update();
    }
}

void Scene::turnTo(const Viewpoint& viewpoint)
{
    setViewpoint(viewpoint);
    emit viewpointChanged(viewpoint);
}

void Scene::noteDisplay(Value& display) const
{
    const auto& [azimuth, elevation, zoom, shift] = viewpoint_;
    display.set("viewpoint", Value::List{azimuth, elevation, zoom, shift.x, shift.y, shift.z});
}

void Scene::takeDisplay(const Value& display)
{
    if (const std::vector<double> numbers = finiteNumbers(display["viewpoint"]);
        numbers.size() == 6) {
        turnTo({numbers[0],
                std::clamp(numbers[1], -90.0, 90.0),
                std::clamp(numbers[2], 0.3, 200.0),
                {numbers[3], numbers[4], numbers[5]}});
    }
}

void Scene::moveDrag(const Drag& drag)
{
    const QPointF moved = drag.now - drag.previous;
    Viewpoint next = viewpoint_;
    if (drag.button == Qt::MiddleButton || drag.modifiers.testFlag(Qt::ShiftModifier)) {
        const Camera seen = camera();
        const double perPixel =
            seen.distance / seen.focalLength / (axes_ ? axes_->box.diagonal() : 1);
        next.shift = next.shift + perPixel * (moved.y() * seen.up - moved.x() * seen.right);
    } else {
        next.azimuth -= 0.45 * moved.x();
        next.elevation = std::clamp(next.elevation + 0.45 * moved.y(), -90.0, 90.0);
    }
    turnTo(next);
}

void Scene::zoomAt(QPointF /*position*/, double factor)
{
    Viewpoint next = viewpoint_;
    next.zoom = std::clamp(next.zoom * factor, 0.3, 200.0);
    turnTo(next);
}

void Scene::resetView()
{
    turnTo(home_);
}

void Scene::addActionsTo(QMenu& menu)
{
    menu.addSeparator();
    menu.addAction("Look from the front", this, [this] { turnTo({-90, 0}); });
    menu.addAction("Look from the side", this, [this] { turnTo({0, 0}); });
    menu.addAction("Look from above", this, [this] { turnTo({-90, 90}); });
    View::addActionsTo(menu);
}

void Scene::paintEvent(QPaintEvent* event)
{
    flush();
    View::paintEvent(event);
}

} // namespace trigon::views
