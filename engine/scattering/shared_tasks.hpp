#pragma once

#include "core/parallel_for.hpp"
#include "core/work_loop.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace trigon::scattering {

class Workshop;

using Place = std::span<std::byte>;
/// Lists where a task leaves its output.
using PlacesOf = std::function<void(std::int64_t item, std::vector<Place>& places)>;

/// `parallelFor` inside `runWork`, with its progress, frames and cancellation. The workshop's ranks
/// share the tasks, and only their leader gets every output.
void runTasks(std::int64_t items, const Task& task, const PlacesOf& placesOf, Workshop& workshop,
              std::function<Frame(std::int64_t done)> snapshot = {});

/// Gives the leader's content of `place` to all ranks.
void spread(Place place, Ranks& ranks);

Place placeOf(auto& values, std::int64_t first, std::int64_t count)
{
    return std::as_writable_bytes(std::span(values).subspan(first, count));
}

} // namespace trigon::scattering
