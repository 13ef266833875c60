#include "views/detail/stage.hpp"

#include "core/stopwatch.hpp"
#include "views/detail/actors.hpp"
#include "views/detail/scene_axes.hpp"
#include "views/theme.hpp"

#include <QtMath>
#include <vtkCamera.h>
#include <vtkLight.h>

namespace trigon::views {
namespace {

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

Stage::Stage()
{
    canvas_.window().AddRenderer(renderer_);
    // Order-independent transparency loses emissive points, and costs a software renderer dearly.
    renderer_->SetUseOIT(false);
    addLights(*renderer_);
}

void Stage::setBody(const std::string& name, const std::shared_ptr<const ScenePart>& part,
                    const std::function<void()>& ready)
{
    constexpr std::size_t mostTrianglesAtOnce = 10'000;
    const auto* surface = std::get_if<Surface>(part.get());
    const auto shade = [part, surface] {
        return surface != nullptr ? polyDataOf(*surface) : polyDataOf(std::get<Lines>(*part));
    };
    const auto keep = [this, name, part, ready](const vtkSmartPointer<vtkPolyData>& data) {
        bodies_[name] = {part, data};
        ready();
    };
    if (surface != nullptr && surface->triangles.size() > mostTrianglesAtOnce) {
        shading_[name].run(shade, keep);
    } else {
        shading_.erase(name);
        keep(shade());
    }
}

bool Stage::removeBody(const std::string& name)
{
    shading_.erase(name);
    return bodies_.erase(name) > 0;
}

vtkActor& Stage::actor(const std::string& name)
{
    const auto [entry, added] = actors_.try_emplace(name);
    if (added) {
        renderer_->AddActor(entry->second);
    }
    return *entry->second;
}

void Stage::arrange(const Shot& shot, const Theme& theme)
{
    wait();
    for (auto [name, lines] : {std::pair{"box edges", boxEdges(shot.axes, shot.camera, theme)},
                               {"wall grid", wallGrid(shot.axes, shot.camera, theme)}}) {
        setBody(name, std::make_shared<const ScenePart>(std::move(lines)), [] {});
    }
    std::erase_if(actors_, [this](const auto& entry) {
        const bool gone = !bodies_.contains(entry.first);
        if (gone) {
            renderer_->RemoveActor(entry.second);
        }
        return gone;
    });
    for (const auto& [name, body] : bodies_) {
        if (const auto* lines = std::get_if<Lines>(body.part.get())) {
            fillActor(actor(name), *lines, body.data, shot.pixelRatio);
        } else {
            fillActor(actor(name), std::get<Surface>(*body.part), body.data);
        }
    }
    renderer_->SetBackground(theme.surface.redF(), theme.surface.greenF(), theme.surface.blueF());
    place(*renderer_->GetActiveCamera(), shot.camera, QSizeF(shot.pixels) / shot.pixelRatio);
}

Shot Stage::draw(Shot shot)
{
    const Stopwatch stopwatch;
    renderer_->ResetCameraClippingRange();
    shot.picture = canvas_.draw(shot.pixels);
    shot.picture.setDevicePixelRatio(shot.pixelRatio);
    shot.seconds = stopwatch.seconds();
    return shot;
}

void Stage::drawLater(Shot shot, QObject& owner, std::function<void(Shot)> use)
{
    const auto deliver = [this, use = std::move(use), number = ++started_] {
        if (number == started_ && isDrawing()) {
            use(drawing_.get());
        }
    };
    canvas_.release();
    drawing_ = std::async(std::launch::async, [this, &owner, deliver, shot = std::move(shot)] {
        Shot drawn = draw(shot);
        QMetaObject::invokeMethod(&owner, deliver, Qt::QueuedConnection);
        return drawn;
    });
}

void Stage::wait() const
{
    if (isDrawing()) {
        drawing_.wait();
    }
}

std::optional<Shot> Stage::collect()
{
    return isDrawing() ? std::optional(drawing_.get()) : std::nullopt;
}

} // namespace trigon::views
