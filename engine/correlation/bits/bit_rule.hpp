#pragma once

#include "binning/edges.hpp"
#include "correlation/counting/pass.hpp"

#include <cmath>
#include <cstdint>

/// Triangles binned by their sides, as products of bit matrices.
///
/// Points are numbered in tree order, and each triple is taken as i < j < k. For a *row tile* of
/// 128 points i and a *column tile* of 256 points k, the distances fall into a few neighbouring
/// slots `low` to `high`. The *mask* of slot s has a bit for each pair in slot s or above. For one
/// pair (i, j), the popcount of a row of one mask and a row of another counts 256 third points at
/// once.
///
/// The mask of `low` would be all ones, so it is not stored, and its products are plain row sums.
/// That saves most of the work, since tiles span two or three slots. Counts are kept by *level*,
/// which names either kind of mask, and differenced into slots at the end.
namespace trigon::correlation::bits {

constexpr int tileRows = 128;
constexpr int tileColumns = 256;
constexpr int mostCells = 62;
constexpr int mostSlots = mostCells + 2;

struct alignas(8) Tile {
    std::uint32_t firstMask = 0; ///< that of slot `low + 1`; the others follow
    std::uint8_t low = 0;
    std::uint8_t high = 0;

    [[nodiscard]] TRIGON_HOST_DEVICE int masks() const { return high - low; }
    [[nodiscard]] TRIGON_HOST_DEVICE bool hasMask(int slot) const
    {
        return low < slot && slot <= high;
    }
    [[nodiscard]] TRIGON_HOST_DEVICE std::size_t maskOf(int slot) const
    {
        return std::size_t{firstMask} + slot - low - 1;
    }
};

/// A run of `tileRows` or `tileColumns` points of one group.
struct Block {
    Bounds bounds;
    int group = 0;
    int size = 0; ///< the points that are really there; the rest repeat the last
};

/// The points and the geometry of a count, in host or in GPU memory.
struct Rule {
    Space space;
    EdgeView squares; ///< the edges of all three axes together, squared; the first is above 0
    const Vec3d* points = nullptr;
    const Block* rows = nullptr;
    const Block* columns = nullptr;
    int columnCount = 0;
    /// Each group's first column tile, and then `columnCount`.
    std::array<int, mostGroups + 1> firstColumn{};
    int groupCount = 0;
    TermTable terms;

    /// Slots that surely hold all distances between two blocks.
    [[nodiscard]] TRIGON_HOST_DEVICE Tile rangeOf(const Block& a, const Block& b) const
    {
        const double slack = 1e-14 * (space.period.x + space.period.y + space.period.z);
        const Vec3d gap = space.gap(a.bounds, b.bounds);
        const Vec3d span = space.span(a.bounds, b.bounds);
        const double nearest = std::max(0.0, std::sqrt(dot(gap, gap)) * (1 - 1e-14) - slack);
        const double farthest = std::sqrt(dot(span, span)) * (1 + 1e-14) + slack;
        return {0, static_cast<std::uint8_t>(squares.slotOf(nearest * nearest)),
                static_cast<std::uint8_t>(squares.slotOf(farthest * farthest))};
    }

    /// Whether no pair of a tile is in a bin.
    [[nodiscard]] TRIGON_HOST_DEVICE bool isVoid(const Tile& tile) const
    {
        return tile.high == 0 || tile.low > squares.bins;
    }

    /// The slot of two points whose blocks have this `range`.
    [[nodiscard]] TRIGON_HOST_DEVICE int slotOf(Vec3d a, Vec3d b, const Tile& range) const
    {
        const double squared = space.squaredDistance(a, b);
        int slot = range.low;
        for (int edge = range.low; edge < range.high; ++edge) {
            slot += squares.edges[edge] <= squared ? 1 : 0;
        }
        return slot;
    }

    [[nodiscard]] TRIGON_HOST_DEVICE static int onesLevel(int slot) { return 2 * slot; }
    [[nodiscard]] TRIGON_HOST_DEVICE static int maskLevel(int slot) { return 2 * slot + 1; }
    [[nodiscard]] TRIGON_HOST_DEVICE int levels() const { return 2 * squares.slotCount(); }

    /// Kernels count into cells [term][slot of i and j][level of i and k][level of j and k].
    [[nodiscard]] TRIGON_HOST_DEVICE int cellOf(int term, int slot, int first, int second) const
    {
        return ((term * squares.slotCount() + slot) * levels() + first) * levels() + second;
    }
};

/// Two row tiles, `first` <= `second`, and their places in the table of tiles.
struct RowPair {
    int first = 0;
    int second = 0;
    int firstPlace = 0;
    int secondPlace = 0;
};

/// The products with all-ones masks, for one column tile and one `slot` of (i, j).
/// `firstSum(mask)` is the sum, over those pairs, of the bits in the mask's row i; `secondSum` the
/// same for row j; `pairs` is their number.
template <typename FirstSum, typename SecondSum, typename Add>
TRIGON_HOST_DEVICE void addRowSums(const Rule& rule, int term, int slot, const Tile& first,
                                   const Tile& second, unsigned pairs, FirstSum firstSum,
                                   SecondSum secondSum, Add add)
{
    const int firstOnes = Rule::onesLevel(first.low);
    const int secondOnes = Rule::onesLevel(second.low);
    add(rule.cellOf(term, slot, firstOnes, secondOnes), pairs * tileColumns);
    for (int b = first.low + 1; b <= first.high; ++b) {
        add(rule.cellOf(term, slot, Rule::maskLevel(b), secondOnes), firstSum(first.maskOf(b)));
    }
    for (int c = second.low + 1; c <= second.high; ++c) {
        add(rule.cellOf(term, slot, firstOnes, Rule::maskLevel(c)), secondSum(second.maskOf(c)));
    }
}

} // namespace trigon::correlation::bits
