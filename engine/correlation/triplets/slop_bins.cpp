#include "correlation/triplets/slop_bins.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace trigon::correlation {
namespace {

using Ranges = std::array<Range, 3>;

/// The bin of `value`; -1 below the axis, and its size above.
int placeOn(const Axis& axis, double value)
{
    return axis.find(value).value_or(value < axis.min() ? -1 : axis.size());
}

/// The place of the range's middle, if all of the range may go there.
std::optional<int> sharedPlace(const Axis& axis, Range range, double slop)
{
    const int first = placeOn(axis, range.low);
    const int last = range.high == range.low ? first : placeOn(axis, range.high);
    if (first == last) {
        return first;
    }
    double narrowest = std::numeric_limits<double>::infinity();
    for (int bin = std::max(first, 0); bin <= std::min(last, axis.size() - 1); ++bin) {
        narrowest = std::min(narrowest, axis.width(bin));
    }
    const int place = placeOn(axis, (range.low + range.high) / 2);
    const bool fits = (place == first || range.low > axis.lower(place) - slop * narrowest) &&
                      (place == last || range.high < axis.upper(place) + slop * narrowest);
    return fits ? std::optional(place) : std::nullopt;
}

/// False if the entry's triangles must be told apart.
bool addEntry(const TriangleBinning& binning, const Ranges& entry, double slop, SharedBins& bins)
{
    TriangleBin bin{};
    bool shared = true;
    for (std::size_t i = 0; i < bin.size(); ++i) {
        const std::optional<int> place = sharedPlace(binning.axes[i], entry[i], slop);
        if (place && (*place < 0 || *place == binning.axes[i].size())) {
            return true;
        }
        shared = shared && place.has_value();
        bin[i] = place.value_or(0);
    }
    if (shared) {
        bins.indices[bins.count++] = binning.indexOf(bin);
    }
    return shared;
}

Ranges vertexEntry(Range a, Range b, Range c)
{
    // The numerator's bound over whichever bound of the denominator makes the most of it.
    const double least = a.low * a.low + b.low * b.low - c.high * c.high;
    const double most = a.high * a.high + b.high * b.high - c.low * c.low;
    const double small = 2 * a.low * b.low;
    const double large = 2 * a.high * b.high;
    const auto degrees = [](double cosine) {
        return std::min(std::acos(std::clamp(cosine, -1.0, 1.0)) * (180 / std::numbers::pi), 180.0);
    };
    const double widest = degrees(least / (least < 0 ? small : large));
    return {a,
            {std::max(b.low / a.high, 1.0), b.high / a.low},
            {least == most ? widest : degrees(most / (most < 0 ? large : small)), widest}};
}

} // namespace

std::optional<SharedBins> sharedBins(const TriangleBinning& binning, const Ranges& sides,
                                     double slop)
{
    // Whichever side is the nth, it lies between the nth of the lows and the nth of the highs.
    const auto sorted = [](double a, double b, double c) {
        return Sides{std::min({a, b, c}), std::max(std::min(a, b), std::min(std::max(a, b), c)),
                     std::max({a, b, c})};
    };
    const Sides lows = sorted(sides[0].low, sides[1].low, sides[2].low);
    const Sides highs = sorted(sides[0].high, sides[1].high, sides[2].high);
    const Range r1{lows[0], highs[0]};
    const Range r2{lows[1], highs[1]};
    const Range r3{lows[2], highs[2]};

    SharedBins bins;
    const auto add = [&](const Ranges& entry) { return addEntry(binning, entry, slop, bins); };
    bool shared = false;
    switch (binning.mode) {
    case TripletMode::Sqt:
        shared = add(vertexEntry(r1, r2, r3)) && add(vertexEntry(r1, r3, r2)) &&
                 add(vertexEntry(r2, r3, r1));
        break;
    case TripletMode::Ruv:
        shared = add({r2,
                      {r1.low / r2.high, std::min(r1.high / r2.low, 1.0)},
                      {std::clamp((r3.low - r2.high) / r1.high, 0.0, 1.0),
                       std::min((r3.high - r2.low) / r1.low, 1.0)}});
        break;
    case TripletMode::Sides:
        shared = add({r1, r2, r3});
        break;
    }
    return shared ? std::optional(bins) : std::nullopt;
}

} // namespace trigon::correlation
