#include "spatial/device_kd_tree.cuh"

#include "core/error.hpp"
#include "spatial/block_split.cuh"

#include <cub/device/device_radix_sort.cuh>

#include <utility>

namespace trigon {
namespace {

constexpr unsigned blockSize = 256;

__global__ void numberRows(unsigned* rows, std::int64_t size)
{
    if (const std::int64_t i = threadInGrid(); i < size) {
        rows[i] = static_cast<unsigned>(i);
    }
}

template <typename T>
__global__ void gather(const T* input, const unsigned* rows, std::int64_t size, T* output)
{
    if (const std::int64_t i = threadInGrid(); i < size) {
        output[i] = input[rows[i]];
    }
}

/// A warp takes 32 points if `height` is 0, or else 32 nodes of the height below, and fits the
/// bounds of the next five heights round them.
__global__ void fitHeights(TreeView tree, int height, Bounds* bounds)
{
    const std::int64_t i = threadInGrid();
    Bounds box;
    if (height == 0 && i < tree.size) {
        box.include(tree.points[i]);
    } else if (height > 0 && i < tree.nodes(height - 1)) {
        box = bounds[tree.heightStart[height - 1] + i];
    }
    for (int step = 0; step < 5; ++step) {
        Bounds other;
        for (int axis = 0; axis < 3; ++axis) {
            other.low[axis] = __shfl_xor_sync(allLanes, box.low[axis], 1 << step);
            other.high[axis] = __shfl_xor_sync(allLanes, box.high[axis], 1 << step);
        }
        box.include(other);
        const int reached = height == 0 ? step - 4 : height + step;
        const std::int64_t node = i >> (step + 1);
        if (reached >= 0 && reached <= tree.rootHeight && i == node << (step + 1) &&
            node < tree.nodes(reached)) {
            bounds[tree.heightStart[reached] + node] = box;
        }
    }
}

/// The key of a point is its node, then its place along that node's widest axis in `placeBits`.
__global__ void makeKeys(TreeView tree, int height, int placeBits, unsigned* keys)
{
    const std::int64_t i = threadInGrid();
    if (i >= tree.size) {
        return;
    }
    const auto node = static_cast<unsigned>(i >> (tree.leafShift + height));
    const Bounds box = tree.boundsOf(height, node);
    const int axis = box.widestAxis();
    const float place = __saturatef(static_cast<float>(tree.points[i][axis] - box.low[axis]) /
                                    static_cast<float>(box.extent()[axis]));
    keys[i] = node << placeBits | static_cast<unsigned>(place * ((1U << placeBits) - 1));
}

/// Splits the nodes of `topHeight` and all below them, by reordering `rows`.
__global__ void __launch_bounds__(BlockSplit::threads)
    splitInBlocks(const Vec3d* input, unsigned* rows, int size, int topHeight)
{
    __shared__ BlockSplit::Memory memory;
    const int first = static_cast<int>(blockIdx.x) * BlockSplit::points;
    const BlockSplit block(memory, input, rows + first, min(size - first, BlockSplit::points));
    for (int height = topHeight; height > 0; --height) {
        block.split(height);
    }
    block.finish();
}

} // namespace

DeviceKdTree::DeviceKdTree(std::span<const Vec3d> points)
    : DeviceKdTree(DeviceBuffer<Vec3d>(points), 1)
{
}

DeviceKdTree::DeviceKdTree(const DeviceBuffer<Vec3d>& input, int trees)
    : shape_(TreeView::shapedFor(std::ssize(input), warpLanes)), points_(input.size()),
      rows_(input.size()), bounds_(shape_.allNodes())
{
    if (!std::in_range<int>(input.size())) {
        throw InputError("The GPU takes at most 2^31 points in one catalog.");
    }
    if (shape_.size == 0) {
        return;
    }
    while (shape_.nodes(topHeight_) > trees) {
        ++topHeight_;
    }
    const int size = static_cast<int>(input.size());
    const unsigned blocks = blocksFor(size, blockSize);
    numberRows<<<blocks, blockSize>>>(rows_.data(), size);
    const auto arrange = [&] {
        gather<<<blocks, blockSize>>>(input.data(), rows_.data(), size, points_.data());
        fitBounds();
    };

    // One radix sort splits all nodes of a height, until a block can take a node. Places are
    // rounded, so a split is only near the median's plane; the bounds are fitted afterwards and
    // hold regardless.
    const DeviceBuffer<unsigned> keys(size);
    const DeviceBuffer<unsigned> sortedKeys(size);
    DeviceBuffer<unsigned> sortedRows(size);
    for (int height = topHeight_; height > BlockSplit::height; --height) {
        arrange();
        const int nodeBits = shape_.rootHeight - height;
        const int keyBits = std::min(32, std::max(24, (nodeBits + 7 + 7) / 8 * 8));
        makeKeys<<<blocks, blockSize>>>(view(), height, keyBits - nodeBits, keys.data());
        callWithScratch("sorting points", [&](void* memory, std::size_t& bytes) {
            return cub::DeviceRadixSort::SortPairs(memory, bytes, keys.data(), sortedKeys.data(),
                                                   rows_.data(), sortedRows.data(), size, 0,
                                                   keyBits);
        });
        std::swap(rows_, sortedRows);
    }
    splitInBlocks<<<blocksFor(size, BlockSplit::points), BlockSplit::threads>>>(
        input.data(), rows_.data(), size, std::min(topHeight_, BlockSplit::height));
    arrange();
    checkLaunch("building a k-d tree");
}

void DeviceKdTree::fitBounds()
{
    fitHeights<<<blocksFor(shape_.size, blockSize), blockSize>>>(view(), 0, bounds_.data());
    for (int height = 1; height <= shape_.rootHeight; height += 5) {
        fitHeights<<<blocksFor(shape_.nodes(height - 1), blockSize), blockSize>>>(view(), height,
                                                                                  bounds_.data());
    }
}

TreeView DeviceKdTree::view() const
{
    TreeView view = shape_;
    view.points = points_.data();
    view.bounds = bounds_.data();
    return view;
}

Bounds DeviceKdTree::rootBounds() const
{
    Bounds root;
    if (shape_.size > 0) {
        copyWithGpu(&root, bounds_.data() + bounds_.size() - 1, sizeof root, "building a k-d tree");
    }
    return root;
}

template <typename T>
DeviceBuffer<T> DeviceKdTree::reordered(const std::vector<T>& column) const
{
    DeviceBuffer<T> sorted(column.size());
    if (!column.empty()) {
        const DeviceBuffer<T> input{std::span(column)};
        gather<<<blocksFor(column.size(), blockSize), blockSize>>>(input.data(), rows_.data(),
                                                                   shape_.size, sorted.data());
        checkLaunch("reordering a column");
    }
    return sorted;
}

template DeviceBuffer<double> DeviceKdTree::reordered(const std::vector<double>&) const;
template DeviceBuffer<std::int32_t> DeviceKdTree::reordered(const std::vector<std::int32_t>&) const;

} // namespace trigon
