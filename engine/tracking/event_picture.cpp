#include "tracking/event_picture.hpp"

#include "tracking/cpu_seeder.hpp"
#include "tracking/event_source.hpp"
#include "tracking/truth.hpp"

namespace trigon::tracking {
namespace {

template <std::size_t Width>
void putChains(Frame& frame, const std::string& name,
               const std::vector<std::array<int, Width>>& rows)
{
    constexpr std::size_t mostRows = 4'000'000;
    std::vector<std::int32_t> hits;
    for (std::size_t row = 0; row < rows.size(); row += 1 + rows.size() / mostRows) {
        hits.insert(hits.end(), rows[row].begin(), rows[row].end());
    }
    const Array::Shape shape{hits.size() / Width, Width};
    frame.put(name, {std::move(hits), shape, ""});
    frame.attributes.set("n_" + name, rows.size());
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
    putChains(frame, "doublets", seeds.doublets);
    putChains(frame, "links", seeder.links());
    putChains(frame, "quadruplets", seeds.quadruplets);
    const auto sought = reconstructableParticles(event, task.graph, job.truthPtMin);
    frame.put("missed", Array(sought.empty() ? sought : missedParticles(sought, seeds, event)));
    frame.attributes.set("events", source.size());
    frame.attributes.set("event", event.id);
    return frame;
}

} // namespace trigon::tracking
