#include "device/gpu.hpp"
#include "device/gpu_full.hpp"
#include "search/device_inputs.cuh"
#include "search/strategies.cuh"

#include <cub/device/device_radix_sort.cuh>

#include <bit>

namespace trigon::search {
namespace {

constexpr unsigned blockSize = 128;
constexpr int cellBits = 24;
constexpr std::int64_t mostThreadsInLaunch = 1 << 30;
constexpr const char* fewerRows = "Use cuts or a subsample, or the CPU.";

__global__ void findCells(const __grid_constant__ Pass pass, unsigned* cells, unsigned* numbers)
{
    if (const std::int64_t i = threadInGrid(); i < pass.size) {
        cells[i] = pass.queries.cell(pass.first + i, pass.tree.boundsOf(pass.tree.rootHeight, 0),
                                     cellBits / pass.queries.columns.dimensions);
        numbers[i] = static_cast<unsigned>(i);
    }
}

__global__ void keepRows(Tally* matches, std::int64_t size, int rowBits)
{
    if (const std::int64_t i = threadInGrid(); i < size) {
        matches[i] &= (Tally{1} << rowBits) - 1;
    }
}

void download(const DeviceBuffer<Tally>& from, std::span<std::int64_t> to)
{
    copyWithGpu(to.data(), from.data(), to.size_bytes(), "searching");
}

/// What `work` returns, unless the GPU is too small for what `key` asks.
template <typename Work>
auto blaming(const char* key, const char* cure, Work work)
{
    try {
        return work();
    } catch (const GpuFull& full) {
        throw full.withCure(cure).under(key);
    }
}

class GpuSearcher : public Searcher {
public:
    GpuSearcher(const Inputs& inputs, const Division& division, const Chores& meanwhile,
                std::int64_t listedAtOnce)
        : columns_(*inputs.points),
          tree_(buildTree(columns_.view, inputs.points->size, division, meanwhile)),
          strategy_(division.strategy), listedAtOnce_(listedAtOnce), visits_(2)
    {
        if (inputs.queryRows != inputs.points) {
            queriesKey_ = "queries";
            columns_ =
                blaming(queriesKey_, fewerRows, [&] { return DeviceColumns(*inputs.queryRows); });
        }
        common_ = {.tree = tree_.view(),
                   .rows = tree_.rows().data(),
                   .topHeight = tree_.topHeight(),
                   .rebalanceSteps = division.rebalanceSteps,
                   .queries = inputs.queries,
                   .rowBits = std::bit_width(tree_.rows().size()),
                   .visits = visits_.data()};
        common_.queries.columns = columns_.view;
        if (strategy_ == Strategy::Auto || strategy_ == Strategy::PerQuery) {
            plan(inputs.queryRows->size);
        }
        visits_.zero();
        finishOnGpu("building a k-d tree");
    }

    [[nodiscard]] Strategy strategy() const override { return strategy_; }
    [[nodiscard]] std::int64_t granule() const override { return granule_; }

    [[nodiscard]] Load load() const override
    {
        std::array<std::int64_t, 2> visits{};
        download(visits_, visits);
        return {visits[0], visits[1], threads_};
    }

    void count(std::int64_t first, std::span<std::int64_t> counts) override
    {
        for (std::size_t done = 0; done < counts.size(); done += mostQueriesInLaunch()) {
            const auto part =
                counts.subspan(done, std::min(counts.size() - done, mostQueriesInLaunch()));
            blaming(queriesKey_, fewerRows, [&] { countAtOnce(first + done, part); });
        }
    }

    void list(std::int64_t first, std::span<const std::int64_t> offsets,
              std::span<std::int64_t> indices) override
    {
        if (listedAtOnce_ == 0) {
            listedAtOnce_ = std::min<std::int64_t>(freeGpuBytes() / (4 * sizeof(Tally)), 1 << 27);
        }
        while (offsets.size() > 1) {
            const std::size_t fitting =
                std::ranges::upper_bound(offsets, offsets[0] + listedAtOnce_) - offsets.begin() - 1;
            const std::size_t size = std::clamp<std::size_t>(fitting, 1, mostQueriesInLaunch());
            const std::int64_t matches = offsets[size] - offsets[0];
            blaming("output", "Ask for \"counts\" or smaller queries, or use the CPU.",
                    [&] { listAtOnce(first, offsets.first(size), indices.first(matches)); });
            indices = indices.subspan(matches);
            first += size;
            offsets = offsets.subspan(size);
        }
    }

private:
    static std::int64_t residentThreads() { return std::int64_t{1024} * gpu().multiprocessors; }

    [[nodiscard]] std::int64_t trees() const { return common_.tree.nodes(common_.topHeight); }
    [[nodiscard]] std::size_t mostQueriesInLaunch() const
    {
        return mostThreadsInLaunch / std::max<std::int64_t>(trees(), warpLanes);
    }

    [[nodiscard]] Pass passOver(std::int64_t first, const DeviceBuffer<Tally>& tallies) const
    {
        Pass pass = common_;
        pass.first = first;
        pass.size = static_cast<unsigned>(tallies.size());
        pass.tallies = tallies.data();
        return pass;
    }

    /// Returns the number of threads.
    template <typename Region>
    std::int64_t launchFor(Strategy strategy, const Pass& pass) const
    {
        if (strategy == Strategy::PerQuery || strategy == Strategy::Forest) {
            const std::int64_t threads = trees() * pass.size;
            walkAlone<Region><<<blocksFor(threads, blockSize), blockSize>>>(pass);
            return threads;
        }
        const auto team = std::clamp<unsigned>(
            std::bit_floor(static_cast<unsigned>(residentThreads() / pass.size)), warpLanes,
            largestTeam);
        const std::size_t shared = team * nodesForEachThread * sizeof(Node);
        if (strategy == Strategy::Branch) {
            walkBranches<Region><<<pass.size, team>>>(pass);
        } else if (strategy == Strategy::Adaptive) {
            walkQueues<Region><<<pass.size, team, shared>>>(pass);
        } else {
            walkSharedStack<Region><<<pass.size, team, shared>>>(pass);
        }
        return std::int64_t{team} * pass.size;
    }

    std::int64_t launch(Strategy strategy, const Pass& pass) const
    {
        const std::int64_t threads = pass.queries.shape == Shape::Box
                                         ? launchFor<BoxRegion>(strategy, pass)
                                         : launchFor<BallRegion>(strategy, pass);
        checkLaunch("searching");
        return threads;
    }

    void launchInOrder(Pass pass)
    {
        if (pass.tree.size == 0) {
            return;
        }
        const int size = static_cast<int>(pass.size);
        const DeviceBuffer<unsigned> cells(2 * size);
        const DeviceBuffer<unsigned> order(2 * size);
        findCells<<<blocksFor(size, blockSize), blockSize>>>(pass, cells.data(), order.data());
        callWithScratch("sorting queries", [&](void* memory, std::size_t& bytes) {
            return cub::DeviceRadixSort::SortPairs(memory, bytes, cells.data(), cells.data() + size,
                                                   order.data(), order.data() + size, size, 0,
                                                   cellBits);
        });
        pass.order = order.data() + size;
        threads_ += launch(strategy_, pass);
    }

    void countAtOnce(std::int64_t first, std::span<std::int64_t> counts)
    {
        DeviceBuffer<Tally> tallies(counts.size());
        tallies.zero();
        launchInOrder(passOver(first, tallies));
        download(tallies, counts);
    }

    /// One sort of all matches, by query and then by row, serves short and long lists alike.
    void listAtOnce(std::int64_t first, std::span<const std::int64_t> offsets,
                    std::span<std::int64_t> indices)
    {
        if (indices.empty()) {
            return;
        }
        std::vector<Tally> starts(offsets.size());
        std::ranges::transform(offsets, starts.begin(),
                               [&](std::int64_t offset) { return offset - offsets[0]; });
        const DeviceBuffer<Tally> tallies{std::span<const Tally>(starts)};
        const DeviceBuffer<Tally> matches(indices.size());
        const DeviceBuffer<Tally> sorted(indices.size());
        Pass pass = passOver(first, tallies);
        pass.matches = matches.data();
        launchInOrder(pass);
        const int size = static_cast<int>(indices.size());
        const int bits = pass.rowBits + std::bit_width(pass.size);
        callWithScratch("sorting matches", [&](void* memory, std::size_t& bytes) {
            return cub::DeviceRadixSort::SortKeys(memory, bytes, matches.data(), sorted.data(),
                                                  size, 0, bits);
        });
        keepRows<<<blocksFor(size, blockSize), blockSize>>>(sorted.data(), size, pass.rowBits);
        checkLaunch("listing points");
        download(sorted, indices);
    }

    /// The mean over a sample of the queries. Teams answer it, so it is short even for long ones.
    double visitsForEachQuery(std::int64_t queries)
    {
        constexpr std::int64_t sampleSize = 64;
        if (queries == 0 || common_.tree.size == 0) {
            return 0;
        }
        queries = std::min<std::int64_t>(queries, mostQueriesInLaunch());
        std::vector<unsigned> sample(std::min(queries, sampleSize));
        for (std::size_t i = 0; i < sample.size(); ++i) {
            sample[i] = static_cast<unsigned>(i * queries / sample.size());
        }
        const DeviceBuffer<unsigned> order{std::span<const unsigned>(sample)};
        DeviceBuffer<Tally> tallies(sample.back() + std::size_t{1});
        tallies.zero();
        visits_.zero();
        Pass pass = passOver(0, tallies);
        pass.size = static_cast<unsigned>(sample.size());
        pass.order = order.data();
        launch(Strategy::SharedStack, pass);
        return static_cast<double>(load().nodesVisited) / pass.size;
    }

    /// A thread for each query wastes nothing, but needs enough queries to fill the device, or
    /// short ones. The larger its batches, the closer together are the queries of a warp.
    void plan(std::int64_t queries)
    {
        constexpr double visitsWorthTeam = 48;
        constexpr double visitsInBatch = 1e8;
        const double visits = visitsForEachQuery(queries);
        const double idleShare = 1 - static_cast<double>(queries) / residentThreads();
        if (strategy_ == Strategy::Auto && visits * idleShare > visitsWorthTeam) {
            strategy_ = Strategy::SharedStack;
            return;
        }
        strategy_ = Strategy::PerQuery;
        granule_ = std::clamp<std::int64_t>(std::llround(visitsInBatch / (visits + 1)),
                                            residentThreads(), 8 * residentThreads());
    }

    DeviceColumns columns_; ///< of the points until the tree is built, then of the queries
    const char* queriesKey_ = "data";
    DeviceKdTree tree_;
    Strategy strategy_;
    std::int64_t listedAtOnce_;
    DeviceBuffer<Tally> visits_;
    std::int64_t threads_ = 0;
    std::int64_t granule_ = residentThreads() / warpLanes;
    Pass common_; ///< what all passes share
};

} // namespace

std::unique_ptr<Searcher> searchOnGpu(const Inputs& inputs, const Division& division,
                                      const Chores& meanwhile, std::int64_t listedAtOnce)
{
    return blaming("data", fewerRows, [&] {
        return std::make_unique<GpuSearcher>(inputs, division, meanwhile, listedAtOnce);
    });
}

} // namespace trigon::search
