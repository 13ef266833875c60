#pragma once

#include "core/portable.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace trigon {

/// Finds the slot (see `EdgeView`) of a float32 coordinate in five integer steps, or says that the
/// coordinate is too near an edge to tell, so that the caller decides in float64.
///
/// The caller first maps the coordinate to y = 1 + saturate(x * scale + offset). The bits of y are
/// then a fixed-point number whose top selects a cell of the table. Adding the cell's word to them
/// gives a *verdict* with the slot in its upper half: if the cell holds an edge, the sum carries
/// into that half just where y comes within the error bound of the edge, and the lower half stays
/// small until y is clear of it. Cells with several edges give negative verdicts.
struct SlotLookup {
    static constexpr std::uint32_t bitsOfOne = 0x3F800000;
    static constexpr int fractionBits = 23;
    static constexpr int slotShift = 16;
    static constexpr std::uint32_t doubtful = 0;
    static constexpr std::uint32_t surelyBelow = 0x4000; ///< slot 0

    float scale = 0;
    float offset = 0;
    int cellShift = 0;
    std::uint32_t clearBits = 0; ///< a verdict needs one of these, and no sign, to be trusted

    /// The bits of y. NaN counts as the lowest value.
    [[nodiscard]] std::uint32_t bitsOf(float coordinate) const
    {
        const float scaled = coordinate * scale + offset;
        return std::bit_cast<std::uint32_t>(1 + std::min(1.0F, std::max(0.0F, scaled)));
    }
    [[nodiscard]] std::uint32_t verdict(std::uint32_t bits, const std::uint32_t* words) const
    {
        return bits + words[(bits - bitsOfOne) >> cellShift];
    }
    [[nodiscard]] TRIGON_HOST_DEVICE bool inDoubt(std::uint32_t verdict) const
    {
        return static_cast<std::int32_t>(verdict & clearBits) <= 0;
    }
    [[nodiscard]] TRIGON_HOST_DEVICE static int slotOf(std::uint32_t verdict)
    {
        return static_cast<int>(verdict >> slotShift);
    }
};

/// Verdicts without a table, for evenly spaced edges: x * scale + offset, held between
/// `SlotLookup::surelyBelow` and `surelyAbove`, and cut to an integer.
struct EvenLookup {
    float scale = 0;
    float offset = 0;
    float surelyAbove = 0;
    std::uint32_t clearBits = 0;
};

/// The words of a `SlotLookup`.
class SlotTable {
public:
    /// What is known of the coordinate.
    struct Coordinate {
        double lowest =
            0; ///< y tells values apart in this range, and lumps the others with its ends
        double highest = 1;
        double error = 0; ///< bounds the distance between the float32 value and the exact one
    };

    SlotTable() = default;
    /// The `edges` do not fall, and lie within the coordinate's range. The table takes the fewest
    /// cells that leave little in doubt, at most `mostCells` (and at least 257).
    SlotTable(std::span<const double> edges, const Coordinate& coordinate, int mostCells = 8193);

    [[nodiscard]] const SlotLookup& lookup() const { return lookup_; }
    [[nodiscard]] const std::vector<std::uint32_t>& words() const { return words_; }
    /// If the edges are even enough for it.
    [[nodiscard]] const std::optional<EvenLookup>& even() const { return even_; }

    [[nodiscard]] std::uint32_t verdict(float coordinate) const
    {
        return lookup_.verdict(lookup_.bitsOf(coordinate), words_.data());
    }

private:
    SlotLookup lookup_;
    std::vector<std::uint32_t> words_;
    std::optional<EvenLookup> even_;
};

} // namespace trigon
