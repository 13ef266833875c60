#include "tracking/crew.hpp"

#include "core/parallel_for.hpp"
#include "core/ranks.hpp"
#include "device/gpu.hpp"
#include "tracking/cpu_seeder.hpp"

#include <atomic>

namespace trigon::tracking {
namespace {

constexpr std::size_t hitsPerPacket = 78'000; ///< they just fit one `PinnedBlock`
constexpr int usualStreams = 12;              ///< more cost more to set up than they gain

std::unique_ptr<Seeder> makeSeeder(const SeedingTask& task, [[maybe_unused]] bool onGpu)
{
    if constexpr (withCuda) {
        if (onGpu) {
            return makeGpuSeeder(task);
        }
    }
    return std::make_unique<CpuSeeder>(task);
}

/// Worker w takes item w, and then each takes the next as it finishes.
void deal(std::int64_t items, int workers, const Sink& sink,
          const std::function<void(std::int64_t item, int worker)>& work)
{
    std::atomic<std::int64_t> next = workers;
    const auto run = [&](std::int64_t worker) {
        for (std::int64_t item = worker; item < items; item = next++) {
            sink.throwIfCancelled();
            work(item, static_cast<int>(worker));
        }
    };
    parallelFor(0, std::min<std::int64_t>(items, workers), run, workers);
}

} // namespace

Crew::Crew(const SeedingJob& job, const Context& context)
    : task_{LayerGraph(job.layerPairs), job.limits(), job.output == Output::Full, &context.sink()},
      truthPtMin_(job.truthPtMin), rank_(context.ranks().rank()),
      onGpu_(context.device() == Device::Cuda)
{
    const int threads = threadCount();
    const int automatic = onGpu_ ? std::clamp(threads, 2, usualStreams) : threads;
    seeders_.resize(job.workers > 0 ? job.workers : automatic);
    std::ranges::generate(seeders_, [this] { return makeSeeder(task_, onGpu_); });
}

std::int64_t Crew::helping(double hitsPerEvent) const
{
    constexpr double overheadInHits = 100;
    const double hitsEach = onGpu_ ? 16.0 * hitsPerPacket : 1.0 * hitsPerPacket;
    return size() *
           static_cast<std::int64_t>(std::ceil(hitsEach / (hitsPerEvent + overheadInHits)));
}

void Crew::seed(std::span<const Event> events,
                const std::function<void(std::size_t index, Report report)>& take)
{
    const std::vector<std::size_t> starts = cutPackets(events);
    deal(std::ssize(starts) - 1, size(), *task_.sink, [&](std::int64_t item, int worker) {
        const Stopwatch clock;
        const auto packet = events.subspan(starts[item], starts[item + 1] - starts[item]);
        Seeder& seeder = *seeders_[worker];
        seeder.start(packet);
        std::vector<std::vector<std::int64_t>> particles;
        for (const Event& event : packet) {
            particles.push_back(reconstructableParticles(event, task_.graph, truthPtMin_));
        }
        std::vector<Seeds> seeds = seeder.finish();
        const double seconds = clock.seconds() / static_cast<double>(packet.size());
        for (std::size_t i = 0; i < packet.size(); ++i) {
            const Score score =
                packet[i].particles.empty() ? Score{} : scoreOf(particles[i], seeds[i], packet[i]);
            take(starts[item] + i,
                 {std::move(seeds[i]), score, seconds, rank_, worker, seeder.arenaBytes()});
        }
    });
}

std::vector<std::size_t> Crew::cutPackets(std::span<const Event> events) const
{
    const std::size_t mostEvents = onGpu_ ? std::max<std::size_t>(1, events.size() / size()) : 1;
    // Even an empty event has some sectors on each level.
    const std::size_t overheadInHits = 16 + 4 * static_cast<std::size_t>(task_.graph.size());
    std::vector<std::size_t> starts;
    std::size_t hits = 0;
    for (std::size_t index = 0; index < events.size(); ++index) {
        const std::size_t more = events[index].size() + overheadInHits;
        if (index == 0 || hits + more > hitsPerPacket || index - starts.back() == mostEvents) {
            starts.push_back(index);
            hits = 0;
        }
        hits += more;
    }
    starts.push_back(events.size());
    return starts;
}

} // namespace trigon::tracking
