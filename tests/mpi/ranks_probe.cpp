// Deals made-up work among the ranks of a launcher, and prints what the leader has seen.

#include "core/work_loop.hpp"
#include "parallel/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace trigon::test {
namespace {

using Numbers = std::vector<std::int64_t>;

class Watcher : public Sink {
public:
    [[nodiscard]] bool wantsFrames() const override { return true; }
};

/// The last rank takes twenty times as long for an item as the others.
void deal(Ranks& ranks)
{
    constexpr std::int64_t items = 1500;
    constexpr std::int64_t resumed = 100;
    Numbers visits(items);
    Numbers workers(items, -1);
    int pictures = 0;
    int checkpoints = 0;
    int faults = 0;
    const auto expectExactly = [&](std::int64_t done) {
        for (std::int64_t item = 0; item < items; ++item) {
            const bool due = item >= resumed && item < done;
            faults += visits[item] != (due ? 1 : 0) || (workers[item] >= 0) != due ? 1 : 0;
        }
    };

    Work work{.items = items, .granule = 1 + ranks.rank(), .alreadyDone = resumed};
    work.process = [&](std::int64_t first, std::int64_t last) {
        const int pace = ranks.rank() == ranks.size() - 1 ? 20 : 1;
        std::this_thread::sleep_for(std::chrono::milliseconds(pace * (last - first)));
        for (std::int64_t item = first; item < last; ++item) {
            ++visits[item];
            workers[item] = ranks.rank();
        }
    };
    work.snapshot = [&](std::int64_t done) {
        expectExactly(done);
        ++pictures;
        return Frame();
    };
    work.checkpointDue = [&] { return checkpoints < 3; };
    work.checkpoint = [&](std::int64_t done) {
        expectExactly(done);
        ++checkpoints;
    };
    work.takeSums = [&] {
        return Frame{{{"visits", Array(std::exchange(visits, Numbers(items)))}}, {}};
    };
    work.addSums = [&](const Frame& sums) {
        std::ranges::transform(visits, sums.at("visits").values<std::int64_t>(), visits.begin(),
                               std::plus());
    };
    work.takeOutputs = [&](std::int64_t first, std::int64_t last) {
        return Frame{{{"workers", Array(Numbers(workers.begin() + first, workers.begin() + last))}},
                     {}};
    };
    work.putOutputs = [&](std::int64_t first, std::int64_t /*last*/, const Frame& outputs) {
        std::ranges::copy(outputs.at("workers").values<std::int64_t>(), workers.begin() + first);
    };

    Watcher sink;
    Cache cache;
    ResultStore store;
    Context context(Device::Cpu, ranks, sink, cache, store);
    runWork(work, context);
    if (ranks.leads()) {
        expectExactly(items);
        fmt::println("faults = {}\npictures = {}\ncheckpoints = {}\nquick = {}\nslow = {}", faults,
                     pictures, checkpoints, std::ranges::count(workers, 1),
                     std::ranges::count(workers, ranks.size() - 1));
    }
}

void exchange(parallel::World& world)
{
    std::vector<double> numbers(100'000, world.rank());
    world.sum(numbers);
    const Frame told =
        world.broadcast({{{"numbers", Array(Numbers(100'000, 7 + world.rank()))}}, {}});
    const bool misheard = world.any(told.at("numbers").at(99'999) != 7);
    const bool lastSeen = world.any(world.rank() == world.size() - 1);
    if (world.leads()) {
        fmt::println("sum = {}\nmisheard = {}\nlast_seen = {}\nneighbours = {}\ncores = {}",
                     numbers.back(), misheard, lastSeen, world.neighbours(), world.cores());
    }
}

} // namespace
} // namespace trigon::test

int main() // NOLINT(bugprone-exception-escape): the test then fails
{
    const auto world = trigon::parallel::joinWorld();
    if (!world) {
        return 1;
    }
    trigon::test::deal(*world);
    trigon::test::exchange(*world);
    return 0;
}
