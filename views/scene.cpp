#include "views/scene.hpp"

#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "views/colour_bar.hpp"
#include "views/detail/painting.hpp"
#include "views/detail/scene_axes.hpp"
#include "views/detail/stage.hpp"
#include "views/graphics.hpp"

#include <QPainter>
#include <QTimer>

namespace trigon::views {
namespace {

constexpr const char* noOpenGl =
    "3D views need OpenGL 3.2, which this display lacks. Mesa provides it without a GPU.";

} // namespace

struct Scene::Pacing {
    QTimer resting;  ///< runs until the next picture may begin
    QTimer settling; ///< runs while the camera counts as moving
    Stopwatch sinceShot;
    bool stale = true;
};

Scene::Scene(QWidget* parent)
    : View(parent), stage_(std::make_unique<Stage>()), pacing_(std::make_unique<Pacing>())
{
    pacing_->resting.setSingleShot(true);
    pacing_->settling.setSingleShot(true);
    connect(&pacing_->resting, &QTimer::timeout, this, [this] { update(); });
    connect(&pacing_->settling, &QTimer::timeout, this, &Scene::requestRender);
    connect(this, &View::themeChanged, this, &Scene::requestRender);
}

Scene::~Scene()
{
    awaitRender();
}

void Scene::setAxes(std::optional<SceneAxes> axes)
{
    axes_ = std::move(axes);
    if (!axes_) {
        shown_.reset();
    }
    // A flat or pointlike box gets some depth, so that the camera has something to fit.
    const double least = axes_ && axes_->box.diagonal() > 0 ? axes_->box.diagonal() / 1000 : 1;
    for (int axis = 0; axis < 3 && axes_; ++axis) {
        axes_->box.max[axis] = std::max(axes_->box.max[axis], axes_->box.min[axis] + least);
    }
    requestRender();
}

void Scene::setPart(const std::string& name, ScenePart part)
{
    const auto kept = parts_[name] = std::make_shared<const ScenePart>(std::move(part));
    if (std::holds_alternative<Surface>(*kept) || std::holds_alternative<Lines>(*kept)) {
        stage_->setBody(name, kept, [this] { requestRender(); });
    } else {
        update();
    }
}

void Scene::setParts(std::map<std::string, ScenePart> parts)
{
    for (const auto& [name, part] : std::map(parts_)) {
        if (!parts.contains(name)) {
            removePart(name);
        }
    }
    for (auto& [name, part] : parts) {
        setPart(name, std::move(part));
    }
}

void Scene::removePart(const std::string& name)
{
    if (stage_->removeBody(name)) {
        requestRender();
    }
    parts_.erase(name);
    update();
}

bool Scene::hasPart(const std::string& name) const
{
    return parts_.contains(name);
}

void Scene::setCaption(const QString& caption)
{
    caption_ = caption;
    update();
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
        pacing_->settling.start(250);
        pacing_->stale = true;
        pacing_->resting.start(0);
    }
}

Camera Scene::camera() const
{
    const QFontMetricsF metrics(font());
    const double line = metrics.height();
    const QMarginsF labels(3.7 * line, 8,
                           colours_ ? colourBarWidth(metrics) + 1.6 * line : 2 * line, 3.9 * line);
    return {axes_ ? axes_->box : Box(), home_, viewpoint_, QRectF(rect()) - labels};
}

Camera Scene::shownCamera() const
{
    return shown_ && !sheet() ? shown_->camera : camera();
}

vtkRenderer& Scene::renderer() const
{
    return stage_->renderer();
}

void Scene::requestRender()
{
    pacing_->stale = true;
    if (!pacing_->resting.isActive()) {
        // Three times as long as the last picture took, which leaves the processor to the engine.
        const double rest = std::min(3 * (shown_ ? shown_->seconds : 0), 0.7);
        pacing_->resting.start(
            static_cast<int>(1000 * std::max(rest - pacing_->sinceShot.seconds(), 0.0)));
    }
}

void Scene::awaitRender()
{
    stage_->wait();
}

void Scene::prepareRender(bool /*draft*/) {}
void Scene::noteDraftTime(double /*seconds*/) {}

bool Scene::needsShot() const
{
    return !isEmpty() && (pacing_->stale || !shown_ || shown_->pixels != size() * pixelRatio());
}

Shot Scene::arrangeShot()
{
    const bool draft = pacing_->settling.isActive() && !sheet();
    Shot shot{*axes_, camera(), size() * pixelRatio(), pixelRatio(), draft};
    stage_->arrange(shot, theme());
    prepareRender(draft);
    pacing_->stale = sheet().has_value();
    return shot;
}

void Scene::takeShot(Shot shot)
{
    if (shot.draft) {
        noteDraftTime(shot.seconds);
    }
    if (pacing_->settling.isActive()) {
        pacing_->settling.start();
    }
    pacing_->sinceShot = {};
    shown_ = isEmpty() ? nullptr : std::make_unique<Shot>(std::move(shot));
}

void Scene::flush()
{
    if (std::optional<Shot> shot = stage_->collect()) {
        takeShot(std::move(*shot));
    }
    if (needsShot()) {
        takeShot(stage_->draw(arrangeShot()));
    }
}

void Scene::drawInBackground()
{
    stage_->drawLater(arrangeShot(), *this, [this](Shot shot) {
        takeShot(std::move(shot));
        if (pacing_->stale && !pacing_->settling.isActive()) {
            pacing_->resting.stop();
            requestRender();
        }
        update();
    });
}

void Scene::paintEvent(QPaintEvent* event)
{
    // `grab` paints on a pixmap, and wants the scene as it is now.
    QPoint offset;
    const QPaintDevice* target = redirected(&offset);
    const bool grabbed = target != nullptr && target->devType() == QInternal::Pixmap;
    const bool due = needsShot() && !pacing_->resting.isActive() && !stage_->isDrawing();
    if (grabbed || (due && !drawsInSoftware())) {
        flush();
    } else if (due) {
        drawInBackground();
    }
    View::paintEvent(event);
}

void Scene::paintView(QPainter& painter)
{
    if (sheet()) {
        const Shot shot = stage_->draw(arrangeShot());
        if (shot.picture.isNull()) {
            throw Error(std::string(noOpenGl) +
                        " Without a display, start Trigon through xvfb-run.");
        }
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.setClipRect(rect());
        paintShot(painter, shot);
    } else if (shown_ && !shown_->picture.isNull()) {
        paintShot(painter, *shown_);
    } else {
        paintPlaceholder(painter, rect(), shown_ ? noOpenGl : "Drawing…", theme());
    }
}

void Scene::paintShot(QPainter& painter, const Shot& shot) const
{
    painter.drawImage(0, 0, shot.picture);
    paintSceneAxes(painter, shot.axes, shot.camera, theme());
    for (const auto& [name, part] : parts_) {
        if (showsSelection() || name != "selection") {
            paintScenePart(painter, *part, shot.camera, theme());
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

} // namespace trigon::views
