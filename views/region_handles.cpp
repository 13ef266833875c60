#include "views/region_handles.hpp"

#include "views/detail/painting.hpp"
#include "views/number_text.hpp"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QPainter>

namespace trigon::views {
namespace {

constexpr double handleRadius = 4;
constexpr double handleReach = 9;

Vec3d halfOf(const Region& region)
{
    return 0.5 * (region.box.max - region.box.min);
}

Vec3d cube(double half)
{
    return {half, half, half};
}

double length(Vec3d vector)
{
    return std::sqrt(dot(vector, vector));
}

/// To a power of ten of about a thousandth of `scale`.
double rounded(double value, double scale)
{
    const double digits = std::ceil(-std::log10(scale / 1000));
    const double power = std::pow(10, std::abs(digits));
    return digits > 0 ? std::round(value * power) / power : std::round(value / power) * power;
}

/// What lies under a pixel, in the plane through `anchor` that has this normal.
Vec3d pointUnder(QPointF pixel, const Camera& camera, Vec3d anchor, Vec3d normal)
{
    const Ray ray = camera.rayThrough(pixel);
    return ray.origin +
           dot(anchor - ray.origin, normal) / dot(ray.direction, normal) * ray.direction;
}

} // namespace

RegionHandles::RegionHandles(Scene& scene) : QWidget(&scene), scene_(scene)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    resize(scene.size());
    scene.installEventFilter(this);
    connect(&scene, &View::themeChanged, this, &RegionHandles::drawOutline);
}

void RegionHandles::setRegion(const std::optional<Region>& region)
{
    region_ = region;
    drawOutline();
}

Region RegionHandles::suggestedRegion(bool ball) const
{
    return placed(world().centre(), cube(world().diagonal() / (ball ? 7 : 9)), ball);
}

std::vector<QPointF> RegionHandles::handles() const
{
    std::vector<QPointF> pixels;
    if (shown()) {
        const Camera camera = scene_.camera();
        std::ranges::transform(handlePoints(*region_), std::back_inserter(pixels),
                               [&](Vec3d point) { return camera.project(point); });
    }
    return pixels;
}

/// After the middle come the lower and the upper face of each axis, or four points of the rim.
std::vector<Vec3d> RegionHandles::handlePoints(const Region& region) const
{
    const Camera camera = scene_.camera();
    const Vec3d half = halfOf(region);
    std::vector<Vec3d> arms{{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    if (flat()) {
        arms.pop_back();
    } else if (region.ball) {
        arms = {half.x * camera.right, half.x * camera.up};
    }
    std::vector<Vec3d> points{region.box.centre()};
    for (const Vec3d& arm : arms) {
        points.insert(points.end(), {points.front() - arm, points.front() + arm});
    }
    return points;
}

std::optional<int> RegionHandles::handleAt(QPointF position) const
{
    const std::vector<QPointF> pixels = handles();
    const auto distance = [&](QPointF pixel) { return QLineF(pixel, position).length(); };
    if (distance(pixels.front()) <= handleReach / 2) {
        return 0; // a face that is seen from the front hides behind it
    }
    const auto nearest = std::ranges::min_element(pixels, {}, distance);
    return distance(*nearest) <= handleReach ? std::optional<int>(nearest - pixels.begin())
                                             : std::nullopt;
}

Region RegionHandles::placed(Vec3d centre, Vec3d half, bool ball) const
{
    const Box room = world();
    const double scale = room.diagonal();
    Region region{.ball = ball};
    for (int axis = 0; axis < 3; ++axis) {
        const bool pinned = axis == 2 && flat();
        const double middle =
            pinned ? room.min.z : std::clamp(centre[axis], room.min[axis], room.max[axis]);
        const double reach =
            std::clamp(pinned && !ball ? 0 : half[ball ? 0 : axis], scale / 300, scale);
        const double anchor = ball ? rounded(middle, scale) : middle;
        const double arm = ball ? rounded(reach, scale) : reach;
        region.box.min[axis] = rounded(anchor - arm, scale);
        region.box.max[axis] = rounded(anchor + arm, scale);
    }
    return region;
}

Region RegionHandles::dragged(QPointF to) const
{
    const auto& [handle, start, before] = *grip_;
    const Camera camera = scene_.camera();
    const bool onSheet = flat() && std::abs(camera.forward.z) > 0.2;
    const Vec3d normal = onSheet ? Vec3d{0, 0, 1} : camera.forward;
    const Vec3d centre = before.box.centre();
    const Vec3d from = pointUnder(start, camera, centre, normal);
    const Vec3d now = pointUnder(to, camera, centre, normal);
    if (handle == anew) {
        return placed(from, cube(length(now - from)), before.ball);
    }
    if (handle == 0) {
        return placed(centre + (now - from), halfOf(before), before.ball);
    }
    if (before.ball) {
        return placed(centre, cube(length(now - centre)), true);
    }
    // A face follows the part of the drag that runs along its axis, as that appears on the screen.
    const int axis = (handle - 1) / 2;
    const Vec3d face = handlePoints(before).at(handle);
    const QPointF arm = camera.project(face) - camera.project(centre);
    const double gain = QPointF::dotProduct(to - start, arm) /
                        std::max(QPointF::dotProduct(arm, arm), handleReach * handleReach);
    const double growth = std::max(gain, -1.9) / 2;
    Vec3d half = halfOf(before);
    half[axis] *= 1 + growth;
    return placed(centre + growth * (face - centre), half, false);
}

bool RegionHandles::takeMouse(const QMouseEvent& event)
{
    const QPointF at = event.position();
    if (event.type() == QEvent::MouseButtonRelease) {
        return event.button() == Qt::LeftButton && std::exchange(grip_, std::nullopt);
    }
    if (event.type() == QEvent::MouseButtonPress) {
        const auto handle = event.modifiers() == Qt::ControlModifier ? anew : handleAt(at);
        if (handle && event.button() == Qt::LeftButton) {
            grip_ = Grip{*handle, at, *region_};
            QEvent leave(QEvent::Leave); // or its readout would stay behind
            QCoreApplication::sendEvent(&scene_, &leave);
        }
    } else if (grip_) {
        moveTo(dragged(at));
    } else {
        scene_.setCursor(handleAt(at) ? Qt::SizeAllCursor : Qt::ArrowCursor);
    }
    return grip_.has_value();
}

bool RegionHandles::takeKey(const QKeyEvent& event)
{
    if (!event.modifiers().testFlag(Qt::ControlModifier)) {
        return false;
    }
    constexpr std::array<int, 6> steps{Qt::Key_Left, Qt::Key_Right,    Qt::Key_Down,
                                       Qt::Key_Up,   Qt::Key_PageDown, Qt::Key_PageUp};
    Vec3d centre = region_->box.centre();
    double factor = 1;
    if (const int step = std::ranges::find(steps, event.key()) - steps.begin(); step < 6) {
        centre[step / 2] += (step % 2 == 0 ? -1 : 1) * world().diagonal() / 60;
    } else if (event.key() == Qt::Key_Plus || event.key() == Qt::Key_Minus) {
        factor = event.key() == Qt::Key_Plus ? 1.15 : 1 / 1.15;
    } else {
        return false;
    }
    moveTo(placed(centre, factor * halfOf(*region_), region_->ball));
    return true;
}

void RegionHandles::moveTo(const Region& region)
{
    if (region != region_) {
        setRegion(region);
        emit regionMoved();
    }
}

void RegionHandles::drawOutline()
{
    if (!region_) {
        grip_.reset();
        scene_.unsetCursor();
        scene_.removePart("selection");
        return;
    }
    scene_.setPart("selection",
                   Outlines{region_->outline(flat()), scene_.theme().accent, 1.3, 0.035});
}

bool RegionHandles::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::Resize:
        resize(scene_.size());
        return false;
    case QEvent::MouseButtonPress:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
        return shown() && takeMouse(*static_cast<QMouseEvent*>(event));
    case QEvent::KeyPress:
        return shown() && takeKey(*static_cast<QKeyEvent*>(event));
    default:
        return false;
    }
}

QString RegionHandles::sizeText() const
{
    if (region_->ball) {
        return "radius " + numberText(region_->radius(), 3);
    }
    const Vec3d sides = region_->box.max - region_->box.min;
    const QString base = numberText(sides.x, 3) + " × " + numberText(sides.y, 3);
    return flat() ? base : base + " × " + numberText(sides.z, 3);
}

void RegionHandles::paintEvent(QPaintEvent* /*event*/)
{
    const std::vector<QPointF> pixels = handles();
    if (pixels.empty()) {
        return;
    }
    const Theme& theme = scene_.theme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.accent, 1.5));
    if (region_->ball && !flat()) {
        const double rim = QLineF(pixels[0], pixels[1]).length();
        painter.drawEllipse(pixels[0], rim, rim);
    }
    painter.setBrush(theme.surface);
    for (const QPointF& pixel : std::span(pixels).subspan(1)) {
        painter.drawEllipse(pixel, handleRadius, handleRadius);
    }
    painter.setPen(QPen(theme.surface, 1.5));
    painter.setBrush(theme.accent);
    painter.drawEllipse(pixels[0], 1.5 * handleRadius, 1.5 * handleRadius);
    const QPointF lowest = std::ranges::max(pixels, {}, &QPointF::y);
    paintTag(painter, {pixels[0].x(), lowest.y() + handleReach}, {0, 1}, sizeText(), theme);
}

} // namespace trigon::views
