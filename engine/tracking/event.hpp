#pragma once

#include "core/vec3.hpp"
#include "tracking/layer_graph.hpp"

namespace trigon::tracking {

/// Hits as a file or the generator gives them. Columns that it lacks are empty.
struct HitTable {
    std::vector<Vec3d> positions;
    std::vector<std::int64_t> layers;
    std::vector<std::int64_t> events;
    std::vector<std::int64_t> particles; ///< 0 is noise
    std::vector<double> pts;
    std::vector<std::int64_t> numbers; ///< rising; by default, the rows
};

/// The hits of one event on the layers in use, in order of their numbers.
struct Event {
    std::int64_t id = 0;
    std::vector<Vec3d> positions;
    std::vector<std::uint16_t> levels;
    std::vector<std::int64_t> numbers;
    std::vector<std::int64_t> particles; ///< empty without truth
    std::vector<double> pts;             ///< empty if unknown

    static constexpr std::size_t bytesPerHit = 50;

    [[nodiscard]] std::size_t size() const { return positions.size(); }
};

/// In order of their ids. An event stays even if none of its hits is used.
std::vector<Event> splitEvents(const HitTable& hits, const LayerGraph& graph);

} // namespace trigon::tracking
