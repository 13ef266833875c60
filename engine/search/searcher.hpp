#pragma once

#include "search/inputs.hpp"

#include <functional>
#include <span>

namespace trigon::search {

/// How the visits to the tree's nodes were spread over the threads.
struct Load {
    std::int64_t nodesVisited = 0;
    std::int64_t busiestThread = 0;
    std::int64_t threads = 0;
};

/// A tree of the points on one device, which answers ranges of queries. It refers to the `Inputs`
/// that it was made from.
class Searcher {
public:
    Searcher() = default;
    Searcher(const Searcher&) = delete;
    Searcher& operator=(const Searcher&) = delete;
    virtual ~Searcher() = default;

    /// Never `Auto`.
    [[nodiscard]] virtual Strategy strategy() const = 0;
    /// Enough queries to occupy the device.
    [[nodiscard]] virtual std::int64_t granule() const = 0;
    /// Of all the work so far.
    [[nodiscard]] virtual Load load() const = 0;

    /// Answers as many queries as `counts` has room for, from the query `first` on.
    virtual void count(std::int64_t first, std::span<std::int64_t> counts) = 0;
    /// Query `first` + i has the matches from `offsets[i]` up to `offsets[i + 1]`, ascending.
    /// `indices` starts at `offsets[0]`.
    virtual void list(std::int64_t first, std::span<const std::int64_t> offsets,
                      std::span<std::int64_t> indices) = 0;
};

std::unique_ptr<Searcher> searchOnCpu(const Inputs& inputs, Context& context);

using Chores = std::vector<std::function<void()>>;

/// Other threads do `meanwhile` as the GPU builds its tree. `listedAtOnce` is the most indices to
/// hold on the GPU; 0 for as many as suit its memory.
std::unique_ptr<Searcher> searchOnGpu(const Inputs& inputs, const Division& division,
                                      const Chores& meanwhile, std::int64_t listedAtOnce = 0);

} // namespace trigon::search
