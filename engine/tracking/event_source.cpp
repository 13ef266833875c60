#include "tracking/event_source.hpp"

#include "core/parallel_for.hpp"
#include "core/text.hpp"
#include "tracking/generator.hpp"
#include "tracking/hit_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace trigon::tracking {

EventSource::EventSource(const SeedingJob& job, const LayerGraph& graph, Context& context)
    : job_(job), graph_(graph), context_(context)
{
    if (job.generate) {
        return;
    }
    std::string key = fmt::format("{} {} {} {}", job.data->stamp(), choiceName(job.format),
                                  job.layers, job.layerPairs);
    std::vector<std::filesystem::path> files = job.data->files;
    if (job.truth) {
        key += io::TableSource{job.truth->files, job.truth->columns}.stamp();
        files.insert(files.end(), job.truth->files.begin(), job.truth->files.end());
    }
    for (const std::filesystem::path& file : files) {
        context.noteInput(file);
    }
    stored_ = context.cache().obtain<Stored>(key, [this] { return read(); });
}

std::int64_t EventSource::size() const
{
    return stored_ ? std::ssize(stored_->events) : job_.generate->events;
}

std::int64_t EventSource::idOf(std::int64_t index) const
{
    return stored_ ? stored_->events[index].id : index;
}

bool EventSource::hasTruth() const
{
    return !stored_ || stored_->truth;
}

double EventSource::hitsPerEvent() const
{
    return stored_ ? static_cast<double>(stored_->hits) / std::max(1.0, 1.0 * size())
                   : typicalHits(*job_.generate);
}

std::span<const Event> EventSource::load(std::int64_t first, std::int64_t last)
{
    if (stored_) {
        return std::span(stored_->events).subspan(first, last - first);
    }
    context_.fileIo([&] {
        generated_.assign(last - first, {});
        generate(first, last, [&](std::int64_t event, const HitTable& hits) {
            std::vector<Event> one = splitEvents(hits, graph_);
            generated_[event - first] = one.empty() ? Event{event} : std::move(one.front());
        });
    });
    return generated_;
}

void EventSource::unload()
{
    context_.fileIo([&] { generated_.clear(); });
}

std::pair<Frame, std::vector<std::int64_t>> EventSource::generatedTable()
{
    std::vector<HitTable> tables(size());
    generate(0, size(),
             [&](std::int64_t event, HitTable hits) { tables[event] = std::move(hits); });
    std::vector<std::int64_t> starts{0};
    for (const HitTable& table : tables) {
        starts.push_back(starts.back() + std::ssize(table.positions));
    }
    Frame frame;
    const auto put = [&](const std::string& name, const char* units, auto column, auto valueOf) {
        std::vector<decltype(valueOf((HitTable{}.*column).front()))> values;
        values.reserve(starts.back());
        for (const HitTable& table : tables) {
            std::ranges::transform(table.*column, std::back_inserter(values), valueOf);
        }
        frame.put("hits/" + name, Array(std::move(values), units));
    };
    const auto itself = [](auto value) { return value; };
    put("x", "mm", &HitTable::positions, [](Vec3d position) { return position.x; });
    put("y", "mm", &HitTable::positions, [](Vec3d position) { return position.y; });
    put("z", "mm", &HitTable::positions, [](Vec3d position) { return position.z; });
    put("layer", "", &HitTable::layers, itself);
    put("event", "", &HitTable::events, itself);
    put("particle", "", &HitTable::particles, itself);
    put("pt", "GeV", &HitTable::pts, itself);
    return {std::move(frame), std::move(starts)};
}

EventSource::Stored EventSource::read() const
{
    const HitTable hits = context_.fileIo([&] { return readHits(job_, context_.sink()); });
    Stored stored{splitEvents(hits, graph_), 0, !hits.particles.empty() || job_.truth};
    if (job_.format == HitFormat::TrackMl) {
        stored.events.resize(1);
    }
    std::vector<bool> seen(graph_.size());
    for (const Event& event : stored.events) {
        stored.hits += event.size();
        for (const int level : event.levels) {
            seen[level] = true;
        }
    }
    if (stored.hits < hits.positions.size()) {
        context_.sink().log(fmt::format("{} hits lie on layers in no pair, and are not used",
                                        formatCount(hits.positions.size() - stored.hits)));
    }
    if (const auto empty = std::ranges::find(seen, false); empty != seen.end()) {
        context_.sink().warning(
            fmt::format("Layer {} has no hits. Check layer_pairs{}.",
                        graph_.layerOf(static_cast<int>(empty - seen.begin())),
                        job_.format == HitFormat::TrackMl ? " and layers" : ""));
    }
    return stored;
}

void EventSource::generate(std::int64_t first, std::int64_t last,
                           const std::function<void(std::int64_t, HitTable)>& take) const
{
    parallelFor(first, last, [&](std::int64_t event) {
        context_.sink().throwIfCancelled();
        take(event, generateEvent(*job_.generate, job_.field, event));
    });
}

} // namespace trigon::tracking
