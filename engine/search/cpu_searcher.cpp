#include "core/context.hpp"
#include "core/parallel_for.hpp"
#include "search/searcher.hpp"
#include "spatial/range_search.hpp"

#include <omp.h>

#include <bit>
#include <numeric>

namespace trigon::search {
namespace {

class CpuSearcher : public Searcher {
public:
    CpuSearcher(const Inputs& inputs, Context& context)
        : queries_(inputs.queries), sink_(&context.sink()), visits_(threadCount())
    {
        tree_ = context.cache().obtain<RangeSearch>(inputs.points->identity, [&] {
            return RangeSearch(inputs.points->positions(), context.sink());
        });
    }

    [[nodiscard]] Strategy strategy() const override { return Strategy::PerQuery; }
    [[nodiscard]] std::int64_t granule() const override { return 4 * std::ssize(visits_); }

    [[nodiscard]] Load load() const override
    {
        return {std::reduce(visits_.begin(), visits_.end()), std::ranges::max(visits_),
                std::ssize(visits_)};
    }

    void count(std::int64_t first, std::span<std::int64_t> counts) override
    {
        forEach(first, std::ssize(counts), [&](std::int64_t i) {
            const RangeSearch::Found found = find(first + i, {});
            counts[i] = found.points;
            return found.nodesVisited;
        });
    }

    void list(std::int64_t first, std::span<const std::int64_t> offsets,
              std::span<std::int64_t> indices) override
    {
        forEach(first, std::ssize(offsets) - 1, [&](std::int64_t i) {
            const auto rows = indices.subspan(offsets[i] - offsets[0], offsets[i + 1] - offsets[i]);
            return rows.empty() ? 0 : find(first + i, rows).nodesVisited;
        });
    }

private:
    [[nodiscard]] RangeSearch::Found find(std::int64_t query, std::span<std::int64_t> rows) const
    {
        return queries_.shape == Shape::Box ? tree_->find(queries_.region<BoxRegion>(query), rows)
                                            : tree_->find(queries_.region<BallRegion>(query), rows);
    }

    /// 0 to `size` - 1, sorted by the cell of the query that lies so far after `first`.
    [[nodiscard]] std::vector<std::int64_t> spatialOrder(std::int64_t first,
                                                         std::int64_t size) const
    {
        constexpr int mostBits = 15;
        const int dimensions = queries_.columns.dimensions;
        const int levels =
            std::min<int>(mostBits, std::bit_width(static_cast<std::uint64_t>(size / 4))) /
            dimensions;
        std::vector<unsigned> cells(size);
#pragma omp parallel for if (size > 10'000)
        for (std::int64_t i = 0; i < size; ++i) {
            cells[i] = queries_.cell(first + i, tree_->bounds(), levels);
        }
        std::vector<std::int64_t> starts(std::size_t{1} << (levels * dimensions));
        for (const unsigned cell : cells) {
            ++starts[cell];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::int64_t{0});
        std::vector<std::int64_t> order(size);
        for (std::int64_t i = 0; i < size; ++i) {
            order[starts[cells[i]]++] = i;
        }
        return order;
    }

    /// `answer(i)` returns the nodes to add to its thread's load.
    template <typename Answer>
    void forEach(std::int64_t first, std::int64_t size, Answer answer)
    {
        const std::vector<std::int64_t> order = spatialOrder(first, size);
        const std::int64_t chunk = std::clamp<std::int64_t>(size / (16 * granule()), 1, 256);
#pragma omp parallel for schedule(dynamic)
        for (std::int64_t start = 0; start < size; start += chunk) {
            const std::int64_t end = sink_->cancelled() ? start : std::min(size, start + chunk);
            std::int64_t visits = 0;
            for (std::int64_t i = start; i < end; ++i) {
                visits += answer(order[i]);
            }
            visits_[omp_get_thread_num()] += visits;
        }
        sink_->throwIfCancelled();
    }

    Queries queries_;
    const Sink* sink_;
    std::shared_ptr<const RangeSearch> tree_;
    std::vector<std::int64_t> visits_; ///< by thread
};

} // namespace

std::unique_ptr<Searcher> searchOnCpu(const Inputs& inputs, Context& context)
{
    return std::make_unique<CpuSearcher>(inputs, context);
}

} // namespace trigon::search
