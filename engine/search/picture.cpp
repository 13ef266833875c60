#include "search/picture.hpp"

#include "search/questions.hpp"

namespace trigon::search {
namespace {

/// An even sample of a table's rows, ascending.
struct Sample {
    std::int64_t rows = 0;

    [[nodiscard]] std::int64_t size() const { return std::min(rows, questions::mostShown); }
    [[nodiscard]] std::int64_t row(std::int64_t i) const { return i * rows / size(); }
    /// How many of its rows come before `end`.
    [[nodiscard]] std::int64_t sizeBefore(std::int64_t end) const
    {
        return rows == 0 ? 0 : (end * size() + rows - 1) / rows;
    }
};

template <typename VectorOf>
Array shownVectors(std::int64_t rows, VectorOf vectorOf)
{
    std::vector<float> numbers;
    const Sample sample{rows};
    for (std::int64_t i = 0; i < sample.size(); ++i) {
        const Vec3d vector = vectorOf(sample.row(i));
        for (int axis = 0; axis < 3; ++axis) {
            numbers.push_back(static_cast<float>(vector[axis]));
        }
    }
    const std::size_t shown = numbers.size() / 3;
    return {std::move(numbers), {shown, 3}, ""};
}

} // namespace

Frame pictureOf(const Inputs& inputs)
{
    const Columns points = inputs.points->view();
    Bounds world;
    for (std::int64_t row = 0; row < inputs.points->size; ++row) {
        world.include(points.vector(row));
    }
    if (inputs.points->size == 0) {
        world.include(Vec3d{});
    }
    const Queries& queries = inputs.queries;
    const bool hasBounds = queries.sized && queries.shape == Shape::Box;
    const auto cutBox = [&](std::int64_t row) {
        Bounds box = queries.limits(row);
        for (int axis = 0; axis < 3; ++axis) {
            box.low[axis] = std::clamp(box.low[axis], world.low[axis], world.high[axis]);
            box.high[axis] = std::clamp(box.high[axis], world.low[axis], world.high[axis]);
        }
        return box;
    };
    const auto centre = [&](std::int64_t row) {
        return hasBounds ? cutBox(row).centre() : queries.columns.vector(row);
    };
    const auto reach = [&](std::int64_t row) {
        const Vec3d unit{1, 1, points.dimensions == 3 ? 1.0 : 0.0};
        return hasBounds ? 0.5 * cutBox(row).extent() : queries.radius(row) * unit;
    };
    Frame frame;
    frame.attributes.set("dimensions", points.dimensions);
    frame.put("data/position", shownVectors(inputs.points->size,
                                            [&](std::int64_t row) { return points.vector(row); }));
    frame.put("data/bounds",
              shownVectors(2, [&](std::int64_t end) { return end == 0 ? world.low : world.high; }));
    frame.put("data/rows", Array::scalar(inputs.points->size));
    frame.put("queries/position", shownVectors(inputs.queryRows->size, centre));
    frame.put("queries/reach", shownVectors(inputs.queryRows->size, reach));
    frame.put("queries/rows", Array::scalar(inputs.queryRows->size));
    return frame;
}

Frame viewOfCounts(std::span<const std::int64_t> counts, std::int64_t done)
{
    const Sample sample{std::ssize(counts)};
    std::vector<float> shown(sample.sizeBefore(done));
#pragma omp parallel for if (shown.size() > 10'000)
    for (std::int64_t i = 0; i < std::ssize(shown); ++i) {
        shown[i] = static_cast<float>(counts[sample.row(i)]);
    }
    Frame frame;
    frame.put("view/counts", Array(std::move(shown)));
    return frame;
}

} // namespace trigon::search
