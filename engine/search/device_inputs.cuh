#pragma once

#include "core/parallel_for.hpp"
#include "search/searcher.hpp"
#include "spatial/device_kd_tree.cuh"

#include <optional>

/// How a job's tables get to the GPU. Only gpu_searcher.cu includes it: a further module would take
/// longer to load than these kernels run.
namespace trigon::search {

static __global__ void joinColumns(const __grid_constant__ Columns columns, std::int64_t size,
                                   Vec3d* points)
{
    if (const std::int64_t row = threadInGrid(); row < size) {
        points[row] = columns.vector(row);
    }
}

struct DeviceColumns {
    explicit DeviceColumns(const Rows& rows) : view(rows.view())
    {
        for (const std::vector<double>& column : rows.columns) {
            buffers.emplace_back(std::span(column));
            view.values.at(buffers.size() - 1) = buffers.back().data();
        }
    }

    std::vector<DeviceBuffer<double>> buffers;
    Columns view;
};

inline DeviceKdTree buildTree(const Columns& columns, std::int64_t size, const Division& division,
                              const Chores& meanwhile)
{
    constexpr unsigned threads = 256;
    std::optional<DeviceKdTree> tree;
    parallelFor(0, 1 + std::ssize(meanwhile), [&](std::int64_t task) {
        if (task > 0) {
            meanwhile[task - 1]();
            return;
        }
        const DeviceBuffer<Vec3d> points(size);
        if (size > 0) {
            joinColumns<<<blocksFor(size, threads), threads>>>(columns, size, points.data());
        }
        tree.emplace(points, division.strategy == Strategy::Forest ? division.trees : 1);
    });
    return std::move(tree).value();
}

} // namespace trigon::search
