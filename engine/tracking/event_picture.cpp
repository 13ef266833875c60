#include "tracking/event_picture.hpp"

#include "tracking/cpu_seeder.hpp"
#include "tracking/event_source.hpp"
#include "tracking/truth.hpp"

namespace trigon::tracking {
namespace {

template <std::size_t Width>
Array tableOf(const std::vector<std::array<int, Width>>& rows)
{
    std::vector<std::int32_t> hits;
    hits.reserve(rows.size() * Width);
    for (const auto& row : rows) {
        hits.insert(hits.end(), row.begin(), row.end());
    }
    return {std::move(hits), {rows.size(), Width}, ""};
}

Frame hitsOf(const Event& event, const LayerGraph& graph)
{
    std::vector<double> positions;
    std::vector<std::int32_t> layers;
    for (std::size_t hit = 0; hit < event.size(); ++hit) {
        const Vec3d position = event.positions[hit];
        positions.insert(positions.end(), {position.x, position.y, position.z});
        layers.push_back(graph.layerOf(event.levels[hit]));
    }
    Frame frame;
    frame.put("positions", {std::move(positions), {event.size(), 3}, "mm"});
    frame.put("layer", Array(std::move(layers)));
    frame.put("number", Array(event.numbers));
    frame.put("particle", Array(event.particles));
    frame.put("pt", Array(event.pts, "GeV"));
    return frame;
}

} // namespace

Frame pictureEvent(const Job& given, const Value& arguments, Context& context)
{
    const auto job = given.read<SeedingJob>();
    const SeedingTask task{LayerGraph(job.layerPairs), job.limits(), true, &context.sink()};
    EventSource source(job, task.graph, context);
    const auto wanted = static_cast<std::int64_t>(arguments["index"].numberOr(0));
    const std::int64_t index = std::max<std::int64_t>(0, std::min(wanted, source.size() - 1));
    const Event event = source.size() == 0 ? Event{} : source.load(index, index + 1).front();

    CpuSeeder seeder(task);
    const Seeds seeds = seeder.seed(event);
    Frame frame = hitsOf(event, task.graph);
    frame.put("doublets", tableOf(seeds.doublets));
    frame.put("links", tableOf(seeder.links()));
    frame.put("quadruplets", tableOf(seeds.quadruplets));
    const auto sought = reconstructableParticles(event, task.graph, job.truthPtMin);
    frame.put("missed", Array(sought.empty() ? sought : missedParticles(sought, seeds, event)));
    frame.attributes = Value::Table{{"events", source.size()}, {"event", event.id}};
    return frame;
}

} // namespace trigon::tracking
