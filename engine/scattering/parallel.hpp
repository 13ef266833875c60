#pragma once

#include "core/work_loop.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace trigon::scattering {

class Workshop;

using Task = std::function<void(std::int64_t item)>;

int threadCount();

/// Shares items [first, last) among the threads. An exception stops the rest and is thrown on.
void parallelFor(std::int64_t first, std::int64_t last, const Task& task);

/// An empty array with this capacity. All threads fetch its pages, which takes longer than filling
/// them.
std::vector<double> roomFor(std::int64_t count);

using Place = std::span<std::byte>;
/// Lists where a task leaves its output.
using PlacesOf = std::function<void(std::int64_t item, std::vector<Place>& places)>;

/// The same inside `runWork`, with its progress, frames and cancellation. The workshop's ranks
/// share the tasks, and only their leader gets every output.
void runTasks(std::int64_t items, const Task& task, const PlacesOf& placesOf, Workshop& workshop,
              std::function<Frame(std::int64_t done)> snapshot = {});

/// Gives the leader's content of `place` to all ranks.
void spread(Place place, Ranks& ranks);

template <typename T>
Place placeOf(std::vector<T>& values, std::int64_t first, std::int64_t count)
{
    return std::as_writable_bytes(std::span(values).subspan(first, count));
}

constexpr std::int64_t tilesFor(std::int64_t items, std::int64_t tileSize)
{
    return (items + tileSize - 1) / tileSize;
}

} // namespace trigon::scattering
