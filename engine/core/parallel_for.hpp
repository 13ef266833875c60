#pragma once

#include <cstdint>
#include <functional>

namespace trigon {

using Task = std::function<void(std::int64_t item)>;

/// The threads that a parallel loop gets, as `--threads` has set them.
int threadCount();

/// Shares items [first, last) among the threads, each taking the next as it finishes. An exception,
/// which must not leave an OpenMP loop, stops the rest and is thrown on.
void parallelFor(std::int64_t first, std::int64_t last, const Task& task,
                 int threads = threadCount());

constexpr std::int64_t tilesFor(std::int64_t items, std::int64_t tileSize)
{
    return (items + tileSize - 1) / tileSize;
}

} // namespace trigon
