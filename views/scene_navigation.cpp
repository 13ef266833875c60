// How the user moves a scene's camera.

#include "views/detail/display_values.hpp"
#include "views/scene.hpp"

#include <QMenu>

namespace trigon::views {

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

} // namespace trigon::views
