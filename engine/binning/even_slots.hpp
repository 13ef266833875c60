#pragma once

#include "binning/edges.hpp"

#include <bit>
#include <cstdint>
#include <optional>

namespace trigon {

/// `EdgeView::slotOf` for evenly spaced edges, however many: a formula guesses the slot, and one
/// comparison corrects the guess for a value near an edge.
///
/// The *place* of a value is `origin` plus its slot plus its share of that slot, so that the low
/// bits of the double are a fixed-point number. Rounding never makes a place fall as the value
/// rises, and `of` has seen every edge land within a narrow zone at the start of its slot. A place
/// outside these zones is therefore right, whatever was rounded on the way.
struct EvenSlots {
    static constexpr int fractionBits = 24;
    static constexpr double origin = 0x1p28;

    EdgeView view;
    double min = 0;
    double max = 0;
    double scale = 0;
    double offset = 0;
    std::uint32_t clearBits = 0; ///< a place with one of these lies outside the zones

    /// Nothing if the edges are too uneven.
    static std::optional<EvenSlots> of(EdgeView view);

    /// The place beyond the start of slot 1, in steps of 2^-fractionBits. Huge for lower places.
    [[nodiscard]] TRIGON_HOST_DEVICE std::uint64_t stepsOf(double value) const
    {
        return std::bit_cast<std::uint64_t>(exact::times(value, scale) + offset) -
               std::bit_cast<std::uint64_t>(origin + 1);
    }

    /// NaN gets `view.slotCount()`.
    [[nodiscard]] TRIGON_HOST_DEVICE int slotOf(double value) const
    {
        const std::uint64_t steps = stepsOf(value);
        const auto bin = static_cast<int>(steps >> fractionBits);
        if (steps < static_cast<std::uint64_t>(view.bins) << fractionBits &&
            (static_cast<std::uint32_t>(steps) & clearBits) != 0) {
            return bin + 1;
        }
        if (value >= min && value < max) {
            return bin + (value >= view.edges[bin] ? 1 : 0);
        }
        return value < min ? 0 : value >= max ? view.bins + 1 : view.slotCount();
    }
};

} // namespace trigon
