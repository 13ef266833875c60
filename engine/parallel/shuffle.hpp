#pragma once

#include "parallel/blocks.hpp"
#include "parallel/exchange.hpp"
#include "parallel/process_grid.hpp"

#include <algorithm>
#include <numeric>

namespace trigon::parallel {

/// Takes each item to the rank `destinationOf(item)`, which every rank must be able to work out.
/// As in GreeM, it makes three all-to-alls, along x, y and z of the grid, so that each of p ranks
/// talks to about 3 p^(1/3) others. The items arrive in the same order in every run.
template <typename T, typename DestinationOf>
std::vector<T> shuffle(const ProcessGrid& grid, std::vector<T> items, DestinationOf destinationOf)
{
    for (int axis = 0; axis < 3; ++axis) {
        const Group& line = grid.line(axis);
        if (line.alone()) {
            continue;
        }
        Bundles<T> sorted;
        sorted.items.resize(items.size());
        sorted.counts.resize(line.size());
        std::vector<int> stops(items.size());
        for (std::size_t i = 0; i < items.size(); ++i) {
            stops[i] = grid.placeOf(destinationOf(items[i]))[axis];
            ++sorted.counts[stops[i]];
        }
        std::vector<std::size_t> next(line.size());
        std::exclusive_scan(sorted.counts.begin(), sorted.counts.end(), next.begin(),
                            std::size_t{0});
        for (std::size_t i = 0; i < items.size(); ++i) {
            sorted.items[next[stops[i]]++] = items[i];
        }
        items = std::vector<T>();
        std::vector<int> peers(line.size());
        std::iota(peers.begin(), peers.end(), 0);
        items = Exchange<T>(line, peers, std::move(sorted)).finish().items;
    }
    return items;
}

template <typename T>
struct InRow {
    std::uint64_t row = 0;
    T value{};
};

/// This rank's block of an array with `rows` rows, from entries that may start on any rank.
template <typename T>
std::vector<T> placeRows(const ProcessGrid& grid, std::size_t rows, std::vector<InRow<T>> entries,
                         T whereAbsent = {})
{
    const int rank = grid.all().rank();
    const Blocks blocks(rows, grid.all().size());
    entries = shuffle(grid, std::move(entries),
                      [&](const InRow<T>& entry) { return blocks.ownerOf(entry.row); });
    std::vector<T> block(blocks.size(rank), whereAbsent);
    for (const InRow<T>& entry : entries) {
        block[entry.row - blocks.first(rank)] = entry.value;
    }
    return block;
}

using SortKey = std::array<std::uint64_t, 2>;

/// A sample sort: afterwards keys rise within each rank and from rank to rank. Items with equal
/// keys end on one rank.
template <typename T, typename KeyOf>
std::vector<T> sortAcross(const ProcessGrid& grid, std::vector<T> items, KeyOf keyOf)
{
    constexpr std::size_t samplesPerRank = 64;
    const Group& all = grid.all();
    const std::size_t stride = all.total(items.size()) / (samplesPerRank * all.size()) + 1;
    std::vector<SortKey> samples;
    for (std::size_t i = 0; i < items.size(); i += stride) {
        samples.push_back(keyOf(items[i]));
    }
    samples = all.gather(samples);
    std::ranges::sort(samples);
    std::vector<SortKey> splitters(all.size() - 1);
    for (std::size_t i = 0; i < splitters.size() && !samples.empty(); ++i) {
        splitters[i] = samples[(i + 1) * samples.size() / all.size()];
    }
    all.broadcast(std::span(splitters));
    items = shuffle(grid, std::move(items), [&](const T& item) {
        return static_cast<int>(std::ranges::upper_bound(splitters, keyOf(item)) -
                                splitters.begin());
    });
    std::ranges::stable_sort(items, {}, keyOf);
    return items;
}

} // namespace trigon::parallel
