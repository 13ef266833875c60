#pragma once

#include "core/work_loop.hpp"

#include <cstdint>
#include <functional>

namespace trigon::scattering {

using Task = std::function<void(std::int64_t item)>;

int threadCount();

/// Shares items [first, last) among the threads. An exception stops the rest and is thrown on.
void parallelFor(std::int64_t first, std::int64_t last, const Task& task);

/// The same inside `runWork`, with its progress, frames and cancellation.
void runTasks(std::int64_t items, const Task& task, Context& context,
              std::function<Frame(std::int64_t done)> snapshot = {});

constexpr std::int64_t tilesFor(std::int64_t items, std::int64_t tileSize)
{
    return (items + tileSize - 1) / tileSize;
}

} // namespace trigon::scattering
