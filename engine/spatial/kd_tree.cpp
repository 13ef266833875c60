#include "spatial/kd_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace trigon {
namespace {

struct Entry {
    std::array<double, 3> position;
    std::int64_t row;

    [[nodiscard]] Vec3d point() const { return {position[0], position[1], position[2]}; }
};

/// Moves the entries that pass `below` to the front, without a branch that depends on them.
template <typename Below>
std::size_t partitionEntries(std::span<Entry> entries, Below below)
{
    std::size_t front = 0;
    for (Entry& entry : entries) {
        const Entry moved = entry;
        entry = entries[front];
        entries[front] = moved;
        front += below(moved) ? 1 : 0;
    }
    return front;
}

/// `std::nth_element` along `axis`. Mispredicted branches make that one three times slower, so it
/// only finishes small or awkward ranges.
void select(std::span<Entry> entries, std::size_t nth, int axis)
{
    constexpr std::size_t sampleSize = 15;
    const auto key = [axis](const Entry& entry) { return entry.position[axis]; };
    for (int round = 0; entries.size() > sampleSize && round < 40; ++round) {
        std::array<double, sampleSize> sample{};
        for (std::size_t i = 0; i < sampleSize; ++i) {
            sample.at(i) = key(entries[(2 * i + 1) * entries.size() / (2 * sampleSize)]);
        }
        const std::size_t rank =
            std::clamp<std::size_t>(nth * sampleSize / entries.size(), 1, sampleSize - 2);
        std::ranges::nth_element(sample, sample.begin() + rank);
        const std::size_t front =
            partitionEntries(entries, [&, pivot = sample.at(rank)](const Entry& entry) {
                return key(entry) < pivot;
            });
        if (front == nth) {
            return;
        }
        if (front == 0) {
            break;
        }
        entries = nth < front ? entries.first(front) : entries.subspan(front);
        nth -= nth < front ? 0 : front;
    }
    std::ranges::nth_element(entries, entries.begin() + nth, {}, key);
}

} // namespace

TreeView TreeView::shapedFor(std::int64_t size, int leafSize)
{
    TreeView shape;
    shape.size = size;
    shape.leafShift = std::countr_zero(static_cast<unsigned>(leafSize));
    while (shape.nodes(shape.rootHeight) > 1) {
        ++shape.rootHeight;
    }
    for (int height = 0; height <= shape.rootHeight; ++height) {
        shape.heightStart.at(height + 1) = shape.heightStart.at(height) + shape.nodes(height);
    }
    return shape;
}

KdTree::KdTree(std::span<const Vec3d> points, int leafSize, const Sink& sink)
    : shape_(TreeView::shapedFor(std::ssize(points), leafSize)), points_(points.size()),
      rows_(points.size()), bounds_(shape_.allNodes())
{
    std::vector<Entry> entries(points.size());
#pragma omp parallel for
    for (std::int64_t row = 0; row < shape_.size; ++row) {
        entries[row] = {{points[row].x, points[row].y, points[row].z}, row};
    }
    for (int height = shape_.rootHeight; height >= 0; --height) {
        sink.throwIfCancelled();
#pragma omp parallel for schedule(guided)
        for (std::int64_t node = 0; node < shape_.nodes(height); ++node) {
            const std::span<Entry> held(entries.begin() + shape_.first(height, node),
                                        entries.begin() + shape_.last(height, node));
            Bounds bounds;
            for (const Entry& entry : held) {
                bounds.include(entry.point());
            }
            bounds_[shape_.heightStart.at(height) + node] = bounds;
            if (height > 0 && std::ssize(held) > shape_.nodeSize(height - 1)) {
                select(held, shape_.nodeSize(height - 1), bounds.widestAxis());
            }
        }
    }
#pragma omp parallel for
    for (std::int64_t i = 0; i < shape_.size; ++i) {
        points_[i] = entries[i].point();
        rows_[i] = entries[i].row;
    }
}

TreeView KdTree::view() const
{
    TreeView view = shape_;
    view.points = points_.data();
    view.bounds = bounds_.data();
    return view;
}

} // namespace trigon
