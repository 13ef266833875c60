#include "search/passes.hpp"

#include "core/huge_pages.hpp"
#include "core/parallel_for.hpp"
#include "core/ranks.hpp"
#include "core/work_loop.hpp"
#include "search/picture.hpp"

#include <map>
#include <numeric>

namespace trigon::search {
namespace {

using Numbers = std::vector<std::int64_t>;

Frame parcelOf(Numbers numbers)
{
    return {{{"numbers", Array(std::move(numbers))}}, {}};
}

void unpack(const Frame& parcel, std::span<std::int64_t> place)
{
    std::ranges::copy(parcel.at("numbers").values<std::int64_t>(), place.begin());
}

} // namespace

Numbers zeros(std::int64_t size)
{
    Numbers numbers;
    reserveInHugePages(numbers, size);
    numbers.resize(size);
    return numbers;
}

void countAll(Searcher& searcher, std::span<std::int64_t> counts, Context& context)
{
    context.sink().phase("Counting");
    Work work{.items = std::ssize(counts), .granule = searcher.granule()};
    work.process = [&](std::int64_t first, std::int64_t last) {
        searcher.count(first, counts.subspan(first, last - first));
    };
    work.snapshot = [&](std::int64_t done) { return viewOfCounts(counts, done); };
    work.takeOutputs = [&](std::int64_t first, std::int64_t last) {
        return parcelOf(Numbers(counts.begin() + first, counts.begin() + last));
    };
    work.putOutputs = [&](std::int64_t first, std::int64_t /*last*/, const Frame& parcel) {
        unpack(parcel, counts.subspan(first));
    };
    runWork(work, context);
}

void addUp(std::span<const std::int64_t> counts, std::span<std::int64_t> offsets)
{
    constexpr std::int64_t tileSize = 1 << 15;
    const auto tileOf = [&](std::int64_t tile) {
        const auto rest = counts.subspan(tile * tileSize);
        return rest.first(std::min(std::ssize(rest), tileSize));
    };
    Numbers before(tilesFor(std::ssize(counts), tileSize));
    parallelFor(0, std::ssize(before), [&](std::int64_t tile) {
        const auto own = tileOf(tile);
        before[tile] = std::reduce(own.begin(), own.end());
    });
    std::exclusive_scan(before.begin(), before.end(), before.begin(), std::int64_t{0});
    offsets.front() = 0;
    parallelFor(0, std::ssize(before), [&](std::int64_t tile) {
        const auto own = tileOf(tile);
        std::inclusive_scan(own.begin(), own.end(), offsets.begin() + 1 + tile * tileSize,
                            std::plus(), before[tile]);
    });
}

BulkVector<std::int64_t> listAll(Searcher& searcher, std::span<const std::int64_t> offsets,
                                 Context& context)
{
    // Long lists take their time whoever finds them, so the first batch has only so many matches.
    constexpr double firstMatches = 4e6;
    context.sink().phase("Listing");
    const bool leads = context.ranks().leads();
    const std::int64_t queries = std::ssize(offsets) - 1;
    const double fitting = firstMatches * static_cast<double>(queries) / (1.0 + offsets.back());
    BulkVector<std::int64_t> indices(leads ? offsets.back() : 0);
    std::map<std::int64_t, Numbers> batches; // for the leader, by their first query

    Work work{.items = queries,
              .granule = std::clamp<std::int64_t>(std::llround(fitting), 1, searcher.granule())};
    work.process = [&](std::int64_t first, std::int64_t last) {
        const std::int64_t matches = offsets[last] - offsets[first];
        const std::span<std::int64_t> place =
            leads ? std::span(indices).subspan(offsets[first], matches)
                  : std::span(batches[first] = Numbers(matches));
        searcher.list(first, offsets.subspan(first, last - first + 1), place);
    };
    work.takeOutputs = [&](std::int64_t first, std::int64_t /*last*/) {
        return parcelOf(std::move(batches.extract(first).mapped()));
    };
    work.putOutputs = [&](std::int64_t first, std::int64_t /*last*/, const Frame& parcel) {
        unpack(parcel, std::span(indices).subspan(offsets[first]));
    };
    runWork(work, context);
    return indices;
}

} // namespace trigon::search
