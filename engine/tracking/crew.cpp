#include "tracking/crew.hpp"

#include "core/parallel_for.hpp"
#include "core/ranks.hpp"
#include "device/gpu.hpp"
#include "tracking/cpu_seeder.hpp"

#include <atomic>
#include <mutex>

namespace trigon::tracking {
namespace {

constexpr std::size_t hitsPerPacket = 78'000; ///< they just fit one `PinnedBlock`
constexpr int usualStreams = 10;              ///< more cost more to set up than they gain

std::unique_ptr<Seeder> makeSeeder(const SeedingTask& task, [[maybe_unused]] bool onGpu)
{
    if constexpr (withCuda) {
        if (onGpu) {
            return makeGpuSeeder(task);
        }
    }
    return std::make_unique<CpuSeeder>(task);
}

/// The reconstructable particles of some events, each found by the first thread that asks.
class SoughtParticles {
public:
    SoughtParticles(std::span<const Event> events, const LayerGraph& graph, double ptMin)
        : events_(events), graph_(&graph), ptMin_(ptMin), found_(events.size()),
          lists_(events.size())
    {
    }

    const std::vector<std::int64_t>& of(std::size_t event)
    {
        std::call_once(found_[event], [&] {
            lists_[event] = reconstructableParticles(events_[event], *graph_, ptMin_);
        });
        return lists_[event];
    }

    /// Threads that call this share all events, in order.
    void findAhead(const Sink& sink)
    {
        for (std::size_t event = next_++; event < events_.size(); event = next_++) {
            sink.throwIfCancelled();
            of(event);
        }
    }

private:
    std::span<const Event> events_;
    const LayerGraph* graph_;
    double ptMin_;
    std::vector<std::once_flag> found_;
    std::vector<std::vector<std::int64_t>> lists_;
    std::atomic<std::size_t> next_ = 0;
};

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
    SoughtParticles sought(events, task_.graph, truthPtMin_);
    const auto seedPacket = [&](std::int64_t item, int worker) {
        const Stopwatch clock;
        const auto packet = events.subspan(starts[item], starts[item + 1] - starts[item]);
        Seeder& seeder = *seeders_[worker];
        seeder.start(packet);
        for (std::size_t index = starts[item]; index < starts[item + 1]; ++index) {
            sought.of(index);
        }
        std::vector<Seeds> seeds = seeder.finish();
        const double seconds = clock.seconds() / static_cast<double>(packet.size());
        for (std::size_t i = 0; i < packet.size(); ++i) {
            const Score score = packet[i].particles.empty()
                                    ? Score{}
                                    : scoreOf(sought.of(starts[item] + i), seeds[i], packet[i]);
            take(starts[item] + i,
                 {std::move(seeds[i]), score, seconds, rank_, worker, seeder.arenaBytes()});
        }
    };
    // Worker w takes packet w, and then each takes the next as it finishes.
    const std::int64_t packets = std::ssize(starts) - 1;
    std::atomic<std::int64_t> next = size();
    const auto work = [&](std::int64_t thread) {
        if (thread >= size()) {
            sought.findAhead(*task_.sink);
            return;
        }
        for (std::int64_t item = thread; item < packets; item = next++) {
            task_.sink->throwIfCancelled();
            seedPacket(item, static_cast<int>(thread));
        }
    };
    const int threads = onGpu_ ? std::max(size(), threadCount()) : size();
    parallelFor(0, packets > 1 ? threads : packets, work, threads);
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
