// What a scene holds, as a table and as a model.

#include "views/model.hpp"
#include "views/scene.hpp"

namespace trigon::views {
namespace {

/// Calls `visit(item, point)`, where an item is a vertex, a path, a polygon or a ring.
void forEachPoint(const ScenePart& part, const std::function<void(std::int64_t, Vec3d)>& visit)
{
    std::int64_t item = 0;
    const auto visitPaths = [&](const std::vector<std::vector<Vec3d>>& paths) {
        for (const std::vector<Vec3d>& path : paths) {
            std::ranges::for_each(path, [&](Vec3d point) { visit(item, point); });
            ++item;
        }
    };
    if (const auto* surface = std::get_if<Surface>(&part)) {
        std::ranges::for_each(surface->vertices,
                              [&](Vec3f at) { visit(item++, {at.x, at.y, at.z}); });
    } else if (const auto* lines = std::get_if<Lines>(&part)) {
        visitPaths(lines->paths);
    } else if (const auto* outlines = std::get_if<Outlines>(&part)) {
        visitPaths(outlines->polygons);
    } else if (const auto* rings = std::get_if<Rings>(&part)) {
        std::ranges::for_each(rings->centres, [&](Vec3d centre) { visit(item++, centre); });
    }
}

} // namespace

Table Scene::table() const
{
    std::map<std::size_t, QString> partsByEnd;
    std::vector<std::int64_t> items;
    std::vector<double> coordinates;
    for (const auto& [name, part] : parts_) {
        forEachPoint(*part, [&](std::int64_t item, Vec3d point) {
            items.push_back(item);
            coordinates.insert(coordinates.end(), {point.x, point.y, point.z});
        });
        partsByEnd.try_emplace(items.size(), QString::fromStdString(name));
    }
    const auto partAt = [partsByEnd](std::size_t row) {
        return Entry(partsByEnd.upper_bound(row)->second);
    };
    Table table{items.size(), {{"part", {}, partAt}}};
    table.addValues("item", {}, Array(std::move(items)));
    const Array points(std::move(coordinates));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const QString title = axes_ ? axes_->titles.at(axis) : QString();
        table.addValues(title.isEmpty() ? QString("xyz"[axis]) : title, {}, points, axis, 3);
    }
    return table;
}

Model Scene::model() const
{
    return {.parts = parts_};
}

} // namespace trigon::views
