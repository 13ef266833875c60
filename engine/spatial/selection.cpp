#include "spatial/selection.hpp"

#include "core/enclosure.hpp"
#include "core/work_loop.hpp"
#include "spatial/range_search.hpp"

namespace trigon {
namespace {

std::int64_t countWithin(const Enclosure& enclosure, std::span<const Vec3d> positions)
{
    std::int64_t count = 0;
#pragma omp parallel for reduction(+ : count) if (positions.size() > 500'000)
    for (const Vec3d& position : positions) {
        count += enclosure.holds(position) ? 1 : 0;
    }
    return count;
}

Frame listWithin(const Enclosure& enclosure, const PointSet& points)
{
    const std::vector<std::size_t> rows = enclosure.rowsAmong(points.positions);
    std::vector<double> coordinates;
    std::vector<double> weights;
    for (const std::size_t row : rows) {
        const Vec3d position = points.positions[row];
        coordinates.insert(coordinates.end(), {position.x, position.y, position.z});
        if (!points.weights.empty()) {
            weights.push_back(points.weights[row]);
        }
    }
    Frame list;
    list.put("index", Array(std::vector<std::int64_t>(rows.begin(), rows.end())));
    list.put("position", Array(std::move(coordinates), {rows.size(), 3}, ""));
    if (!points.weights.empty()) {
        list.put("weight", Array(std::move(weights)));
    }
    return list;
}

Frame countNeighbours(const PointSet& points, double radius, std::size_t budget, Context& context)
{
    const auto tree = context.cache().obtain<RangeSearch>(
        points.identity, [&] { return RangeSearch(points.positions, context.sink()); });
    const std::size_t size = std::min(points.positions.size(), budget);
    std::vector<float> coordinates(3 * size);
    std::vector<std::int64_t> counts(size);
    const auto process = [&](std::int64_t first, std::int64_t last) {
#pragma omp parallel for schedule(guided)
        for (std::int64_t i = first; i < last; ++i) {
            const Vec3d centre = points.positions[i * points.positions.size() / size];
            counts[i] = tree->find(BallRegion{centre, radius * radius, points.space}).points;
            for (int axis = 0; axis < 3; ++axis) {
                coordinates[3 * i + axis] = static_cast<float>(centre[axis]);
            }
        }
    };
    runWork({.items = std::ssize(counts), .process = process, .granule = 64}, context);
    Frame sample;
    sample.put("position", Array(std::move(coordinates), {size, 3}, ""));
    sample.put("count", Array(std::move(counts)));
    return sample;
}

} // namespace

Frame answerSelection(const PointSet& points, const Value& arguments, Context& context)
{
    constexpr double usualBudget = 100'000;
    Frame answer;
    answer.put("rows", Array::scalar<std::int64_t>(std::ssize(points.positions)));
    if (const Value& within = arguments["within"]; !within.isNull()) {
        const auto enclosure =
            readAs<Enclosure>(complete(schemaOf<Enclosure>().field(), within), "within");
        answer.put("count", Array::scalar(countWithin(enclosure, points.positions)));
        if (arguments["list"] == true) {
            answer.merge(listWithin(enclosure, points));
        }
    }
    if (const Value& radius = arguments["neighbours"]; !radius.isNull()) {
        const auto budget = static_cast<std::size_t>(arguments["budget"].numberOr(usualBudget));
        answer.merge(countNeighbours(points, radius.number(), budget, context), "sample");
    }
    return answer;
}

} // namespace trigon
