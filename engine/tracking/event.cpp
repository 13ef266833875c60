#include "tracking/event.hpp"

#include <algorithm>
#include <unordered_map>

namespace trigon::tracking {
namespace {

Event gather(std::int64_t id, const std::vector<std::size_t>& rows, const HitTable& hits,
             const LayerGraph& graph)
{
    const auto pick = [&]<typename T>(const std::vector<T>& column) {
        std::vector<T> values(column.empty() ? 0 : rows.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = column[rows[i]];
        }
        return values;
    };
    Event event{
        id, pick(hits.positions), {}, pick(hits.numbers), pick(hits.particles), pick(hits.pts)};
    if (hits.numbers.empty()) {
        event.numbers.assign(rows.begin(), rows.end());
    }
    event.levels.reserve(rows.size());
    for (const std::size_t row : rows) {
        event.levels.push_back(static_cast<std::uint16_t>(graph.levelOf(hits.layers[row])));
    }
    return event;
}

} // namespace

std::vector<Event> splitEvents(const HitTable& hits, const LayerGraph& graph)
{
    std::unordered_map<std::int64_t, std::vector<std::size_t>> rowsOf;
    std::vector<std::size_t>* rows = nullptr;
    for (std::size_t row = 0; row < hits.positions.size(); ++row) {
        if (rows == nullptr || (!hits.events.empty() && hits.events[row] != hits.events[row - 1])) {
            rows = &rowsOf[hits.events.empty() ? 0 : hits.events[row]];
        }
        if (graph.levelOf(hits.layers[row]) != LayerGraph::unused) {
            rows->push_back(row);
        }
    }
    std::vector<Event> events;
    events.reserve(rowsOf.size());
    for (const auto& [id, used] : rowsOf) {
        events.push_back(gather(id, used, hits, graph));
    }
    std::ranges::sort(events, {}, &Event::id);
    return events;
}

} // namespace trigon::tracking
