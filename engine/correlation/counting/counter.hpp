#pragma once

#include "binning/histogram.hpp"
#include "correlation/counting/pass.hpp"

#include <functional>
#include <optional>
#include <span>
#include <string>

namespace trigon::correlation {

/// One way of counting one pass, on one device. Any leading run of its items is a fair sample.
class Counter {
public:
    Counter() = default;
    Counter(const Counter&) = delete;
    Counter& operator=(const Counter&) = delete;
    virtual ~Counter() = default;

    /// Counters of one name number their items alike, so one can resume another's work.
    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual std::int64_t items() const = 0;
    /// Enough items to occupy the device.
    [[nodiscard]] virtual std::int64_t granule() const = 0;
    virtual void process(std::int64_t first, std::int64_t last) = 0;
    /// Adds all that has been processed to `tally`, which has the pass's `TallyShape`.
    virtual void addTo(Histogram& tally) const = 0;
    /// The share of `term` that the first `done` items hold.
    [[nodiscard]] virtual double share(int /*term*/, std::int64_t done) const
    {
        return static_cast<double>(done) / static_cast<double>(items());
    }
};

/// Where a cell of a kernel's own histogram belongs in a plane of the tally.
struct TallyPlace {
    int term = 0;
    std::size_t bin = 0;
};

/// Adds `raw`, which has as many planes as `tally`, to it. Cells without a place are dropped.
void foldInto(Histogram& tally, const TallyShape& shape, const Histogram& raw,
              const std::function<std::optional<TallyPlace>(int cell)>& placeOf);

/// Deals out the items of several groups in a scattered order. Steps of the golden ratio through
/// points in tree order cover space, and the groups, more evenly than a random shuffle.
class Scatter {
public:
    struct Item {
        int group = 0;
        int index = 0;
    };

    Scatter() = default;
    explicit Scatter(std::span<const std::int64_t> groupSizes);

    [[nodiscard]] std::int64_t size() const { return ends_.back(); }

    [[nodiscard]] Item operator[](std::int64_t position) const;
    /// The items at positions [first, last), back in tree order, which caches prefer.
    [[nodiscard]] std::vector<Item> batch(std::int64_t first, std::int64_t last) const;

private:
    [[nodiscard]] std::int64_t numberAt(std::int64_t position) const;
    [[nodiscard]] Item itemNumbered(std::int64_t number) const;

    std::array<std::int64_t, mostGroups> ends_{};
    std::int64_t stride_ = 1;
};

} // namespace trigon::correlation
