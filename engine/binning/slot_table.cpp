#include "binning/slot_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace trigon {
namespace {

constexpr std::int64_t unitSteps = std::int64_t{1} << SlotLookup::fractionBits;
constexpr int widestCellShift = 15;
constexpr std::int64_t widestZone = 0x4000;
constexpr std::size_t mostEdges = 0x7FFE;

/// Where each edge's zone of doubt starts, in steps of y, and how wide they all are.
struct Zones {
    std::vector<std::int64_t> starts;
    std::int64_t width = 0;
};

/// Returns the number of cells that are wholly in doubt.
int fillWords(const Zones& zones, int cellShift, std::vector<std::uint32_t>& words)
{
    words.assign((unitSteps >> cellShift) + 1, 0);
    int crowded = 0;
    for (std::size_t cell = 0; cell < words.size(); ++cell) {
        const auto start = static_cast<std::int64_t>(cell << cellShift);
        const auto first = std::ranges::upper_bound(zones.starts, start - zones.width);
        const auto last = std::ranges::lower_bound(zones.starts, start + (1 << cellShift));
        const std::int64_t slotBelow = first - zones.starts.begin();

        std::int64_t verdictAtStart = (slotBelow << SlotLookup::slotShift) + widestZone;
        if (last - first > 1 || zones.width > widestZone || zones.starts.size() > mostEdges) {
            verdictAtStart = std::int64_t{1} << 31;
            ++crowded;
        } else if (last != first) {
            verdictAtStart = ((slotBelow + 1) << SlotLookup::slotShift) + (start - *first);
        }
        words[cell] = static_cast<std::uint32_t>(verdictAtStart - start - SlotLookup::bitsOfOne);
    }
    return crowded;
}

/// A verdict needs one of these bits to lie beyond a zone of this width, a power of two.
std::uint32_t clearBitsFor(std::int64_t width)
{
    return 0x80000000U | (0xFFFFU & ~static_cast<std::uint32_t>(width - 1));
}

std::optional<EvenLookup> evenLookup(std::span<const double> edges, double error)
{
    constexpr double slotSteps = 1 << SlotLookup::slotShift;
    constexpr int widestEvenZone = 64;
    const auto count = static_cast<double>(edges.size());
    const double scale = (count - 1) * slotSteps / (edges.back() - edges.front());
    const double offset = slotSteps - edges.front() * scale;
    double errorSteps = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const double place = edges[i] * scale + offset;
        errorSteps = std::max(errorSteps, std::abs(place - static_cast<double>(i + 1) * slotSteps));
    }
    // Scale, offset, product and sum are each rounded once.
    errorSteps += error * scale + 0x1p-22 * (std::abs(offset) + (count + 1) * slotSteps) + 1;
    if (!(2 * errorSteps <= widestEvenZone)) {
        return std::nullopt;
    }
    const std::uint32_t width =
        std::bit_ceil(static_cast<std::uint32_t>(std::ceil(2 * errorSteps)));
    return EvenLookup{static_cast<float>(scale), static_cast<float>(offset + width / 2.0),
                      static_cast<float>(count * slotSteps + widestZone), clearBitsFor(width)};
}

} // namespace

SlotTable::SlotTable(std::span<const double> edges, const Coordinate& coordinate, int mostCells)
    : even_(evenLookup(edges, coordinate.error))
{
    // The margin keeps saturated values clear of the outer edges.
    const double range = std::max(coordinate.highest - coordinate.lowest, 1e-20);
    const double margin = range / 64;
    lookup_.scale = static_cast<float>(1 / (range + 2 * margin));
    lookup_.offset = static_cast<float>((margin - coordinate.lowest) * lookup_.scale);

    // Making y costs two roundings, and placing a zone on whole steps one more.
    const double errorSteps = coordinate.error * lookup_.scale * unitSteps + 3;
    Zones zones;
    zones.width = static_cast<std::int64_t>(
        std::bit_ceil(static_cast<std::uint64_t>(std::min(2 * errorSteps, 2.0 * widestZone))));
    for (const double edge : edges) {
        const double place = (edge * lookup_.scale + lookup_.offset) * unitSteps;
        zones.starts.push_back(std::llround(place) - zones.width / 2);
    }
    lookup_.clearBits = clearBitsFor(zones.width);

    constexpr std::size_t cellsPerCrowdedCell = 500;
    lookup_.cellShift = widestCellShift;
    while (fillWords(zones, lookup_.cellShift, words_) * cellsPerCrowdedCell > words_.size() &&
           2 * std::ssize(words_) - 1 <= mostCells) {
        --lookup_.cellShift;
    }
}

} // namespace trigon
