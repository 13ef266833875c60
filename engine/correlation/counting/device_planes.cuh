#pragma once

#include "core/parallel_for.hpp"
#include "correlation/counting/pass.hpp"
#include "device/warp.cuh"

#include <algorithm>
#include <bit>

/// A block's shared memory holds one plane of a tally (see `TallyShape`) at a time. So with a
/// jackknife an item takes a *turn* for each plane that it adds to, in which it counts only what
/// belongs there, and blocks work through one plane's turns after another.
namespace trigon::correlation {

template <typename Item>
struct Turn {
    Item item;
    int plane = 0;
};

/// The jobs of one plane, as a range of some buffer.
struct PlaneQueue {
    int plane = 0;
    unsigned first = 0;
    unsigned size = 0;
    unsigned tickets = 0;

    /// A whole warp calls `work(place)` for jobs that no other has taken, until there are none.
    template <typename Work>
    __device__ void drain(Work work)
    {
        for (unsigned n = takeTicket(&tickets); n < size; n = takeTicket(&tickets)) {
            work(first + n);
        }
    }
};

/// A whole block calls `work(queue)` for each queue that still has jobs. The blocks start spread
/// over the queues. Their threads are synchronised before each call.
template <typename Work>
__device__ void forEachQueue(PlaneQueue* queues, int count, Work work)
{
    for (int step = 0; step < count; ++step) {
        PlaneQueue& queue = queues[(blockIdx.x * count / gridDim.x + step) % count];
        if (__syncthreads_or(threadIdx.x == 0 && atomicAdd(&queue.tickets, 0U) < queue.size) != 0) {
            work(queue);
        }
    }
}

/// A queue of each plane's turns, which are sorted by plane.
template <typename Item>
std::vector<PlaneQueue> queuesOf(std::span<const Turn<Item>> turns)
{
    std::vector<PlaneQueue> queues;
    for (auto first = turns.begin(); first != turns.end();) {
        const auto last =
            std::ranges::upper_bound(first, turns.end(), first->plane, {}, &Turn<Item>::plane);
        queues.push_back({first->plane, static_cast<unsigned>(first - turns.begin()),
                          static_cast<unsigned>(last - first)});
        first = last;
    }
    return queues;
}

/// A warp takes an item, which has `words` in `marks`, with a bit for each plane.
template <typename Setting, typename Item>
__global__ void markPlanes(const __grid_constant__ Setting setting, const Item* items,
                           std::int64_t count, int words, unsigned* marks)
{
    if (const std::int64_t n = threadInGrid() / warpLanes; n < count) {
        int latest = -1;
        setting.forPlanesOf(items[n], [&](int plane) {
            if (plane != latest) {
                atomicOr(marks + n * words + plane / 32, 1U << (plane % 32));
                latest = plane;
            }
        });
    }
}

/// Sorted by plane, and within one in the order of `items`. When a warp calls
/// `setting.forPlanesOf(item, mark)`, its lanes call `mark(plane)` for all that the item may add
/// to.
template <typename Setting, typename Item>
std::vector<Turn<Item>> turnsOf(std::span<const Item> items, const Setting& setting)
{
    std::vector<Turn<Item>> turns;
    if (setting.regions == 0) {
        turns.resize(items.size());
        std::ranges::transform(items, turns.begin(),
                               [](const Item& item) { return Turn<Item>{item}; });
        return turns;
    }
    constexpr int warpsInBlock = 4;
    const auto words = static_cast<int>(tilesFor(TallyShape{setting.regions}.planes(), 32));
    const DeviceBuffer<Item> given(items);
    DeviceBuffer<unsigned> marksOnGpu(items.size() * words);
    marksOnGpu.zero();
    markPlanes<<<blocksFor(items.size(), warpsInBlock), warpsInBlock * warpLanes>>>(
        setting, given.data(), std::ssize(items), words, marksOnGpu.data());
    checkLaunch("finding the regions round a point");

    const std::vector<unsigned> marks = marksOnGpu.download();
    for (std::size_t word = 0; word < marks.size(); ++word) {
        for (unsigned bits = marks[word]; bits != 0; bits &= bits - 1) {
            turns.push_back({items[word / words],
                             static_cast<int>(word % words) * 32 + std::countr_zero(bits)});
        }
    }
    std::ranges::stable_sort(turns, {}, &Turn<Item>::plane);
    return turns;
}

} // namespace trigon::correlation
