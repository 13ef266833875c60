#include "app/tracks/detector_scene.hpp"

#include "app/tracks/legend.hpp"
#include "app/tracks/painting.hpp"
#include "views/model.hpp"

#include <numbers>

namespace trigon::app::tracks {
namespace {

/// What software OpenGL turns fluidly.
constexpr std::size_t mostSegments = 20'000;
constexpr std::size_t mostTiles = 40'000;

Vec3d inScene(Vec3d point)
{
    return {point.z, point.x, point.y};
}

Path circleAt(double r, double z)
{
    constexpr int corners = 72;
    Path circle;
    for (int corner = 0; corner <= corners; ++corner) {
        const double azimuth = 2 * std::numbers::pi * corner / corners;
        circle.push_back(inScene({r * std::cos(azimuth), r * std::sin(azimuth), z}));
    }
    return circle;
}

views::Lines linesOf(const Stroke& stroke, std::size_t stride)
{
    views::Lines lines{{}, stroke.colour, stroke.width};
    for (std::size_t i = 0; i < stroke.paths.size(); i += stride) {
        Path path = stroke.paths[i];
        std::ranges::transform(path, path.begin(), inScene);
        for (std::size_t dash = 1; stroke.dashed && dash < path.size(); ++dash) {
            lines.paths.push_back({0.4 * path[dash] + 0.6 * path[dash - 1], path[dash]});
        }
        if (!stroke.dashed) {
            lines.paths.push_back(std::move(path));
        }
    }
    return lines;
}

/// Each hit is a small square that faces the beam, as a pixel of a barrel does.
views::Surface tilesOf(const Dots& dots, double half, std::size_t stride)
{
    views::Surface tiles{.colour = dots.colour};
    for (std::size_t i = 0; i < dots.points.size(); i += stride) {
        const Vec3d point = dots.points[i];
        const double azimuth = std::atan2(point.y, point.x);
        const Vec3d across = inScene({-half * std::sin(azimuth), half * std::cos(azimuth), 0});
        const Vec3d along = inScene({0, 0, half});
        const Vec3d centre = inScene(point);
        tiles.addQuad({centre - across - along, centre + across - along, centre + across + along,
                       centre - across + along});
    }
    tiles.faceColours.assign(tiles.triangles.size(), dots.colour.rgb());
    return tiles;
}

} // namespace

DetectorScene::DetectorScene(Display& display) : display_(display)
{
    setObjectName("detector");
    setPlaceholder("The layers and the hits of an event will appear here.");
    setHome({.azimuth = -60, .elevation = 13});
    display.setTheme(theme());
    connect(this, &View::themeChanged, this, [this] { display_.setTheme(theme()); });
    connect(&display, &Display::stageChanged, this, &DetectorScene::rebuild);
    connect(&display, &Display::pickChanged, this, [this] { update(); });
    connect(this, &View::stepped, this, [this](int, int step) { display_.walkSeeds(step); });
}

Display::Projector DetectorScene::projector() const
{
    return [seen = shownCamera()](Vec3d point) { return seen.project(inScene(point)); };
}

QString DetectorScene::readoutAt(QPointF position) const
{
    return display_.readoutAt(position, projector());
}

void DetectorScene::paintView(QPainter& painter)
{
    Scene::paintView(painter);
    Drawing rings;
    std::ranges::copy_if(display_.stageDrawing().dots, std::back_inserter(rings.dots), &Dots::ring);
    paintDrawing(painter, rings, projector(), rect());
    if (showsSelection()) {
        paintDrawing(painter, display_.pickDrawing(), projector(), rect());
    }
    if (sheet()) {
        paintLegend(painter, display_.stageDrawing(), rect().adjusted(8, 2, -2, 0), theme());
    }
}

views::Model DetectorScene::model() const
{
    views::Model model = Scene::model();
    model.order = {1, 2, 0}; // undoes `inScene`
    return model;
}

void DetectorScene::click(QPointF position)
{
    display_.pick(display_.hitAt(position, projector()));
}

void DetectorScene::rebuild()
{
    const SeededEvent& event = display_.seeded();
    if (event.size() == 0) {
        setAxes(std::nullopt);
        setParts({});
        return;
    }
    const Vec3d corner = inScene({event.radius, event.radius, event.halfLength});
    setAxes(views::SceneAxes{{-1.0 * corner, corner}, {"z (mm)", "x (mm)", "y (mm)"}});
    Parts parts;
    addLayers(parts);

    const Drawing& drawing = display_.stageDrawing();
    const std::size_t hitStride = 1 + event.hits.size() / mostTiles;
    for (const Dots& dots : drawing.dots) {
        if (!dots.ring) {
            parts.emplace(
                dots.name.isEmpty() ? "Hits" : dots.name.toStdString(),
                tilesOf(dots, dots.size * (event.radius + event.halfLength) / 600, hitStride));
        }
    }
    std::size_t segments = 0;
    for (const Stroke& stroke : drawing.strokes) {
        segments += stroke.paths.size() * (stroke.paths.front().size() - 1);
    }
    const std::size_t stride = 1 + segments / mostSegments;
    for (const Stroke& stroke : drawing.strokes) {
        parts.emplace(stroke.name.toStdString(), linesOf(stroke, stride));
    }
    setParts(std::move(parts));
    QStringList shares;
    for (const auto& [each, noun] : {std::pair{hitStride, "hits"}, {stride, "lines"}}) {
        if (each > 1) {
            shares << QString("One in %1 %2").arg(each).arg(noun);
        }
    }
    setCaption(shares.join(" · "));
}

void DetectorScene::addLayers(Parts& parts) const
{
    const SeededEvent& event = display_.seeded();
    views::Surface shells{.colour = views::withOpacity(theme().accent, 0.03)};
    views::Lines rims{{{inScene({0, 0, -event.halfLength}), inScene({0, 0, event.halfLength})}},
                      views::withOpacity(theme().mutedText, 0.7),
                      1};
    for (const auto& [layer, r, z] : event.shapes) {
        const Path one = circleAt(r[0], z[0]);
        const Path other = circleAt(r[1], z[1]);
        for (std::size_t i = 1; i < one.size(); ++i) {
            shells.addQuad({one[i - 1], one[i], other[i], other[i - 1]});
        }
        rims.paths.insert(rims.paths.end(), {one, other});
    }
    parts.emplace("Layers", std::move(shells));
    parts.emplace("Beam and rims", std::move(rims));
}

} // namespace trigon::app::tracks
