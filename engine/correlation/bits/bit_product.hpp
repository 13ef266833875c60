#pragma once

#include "correlation/bits/bit_rule.hpp"

#include <array>
#include <span>

namespace trigon::correlation::bits {

/// A mask as the CPU keeps it: by word and then by row, so that a vector holds several rows.
struct alignas(64) HostMask {
    static constexpr int words = tileColumns / 64;

    std::array<std::array<std::uint64_t, tileRows>, words> bits{};
    std::array<std::uint16_t, tileRows> rowSums{};
};

using MaskPair = std::pair<const HostMask*, const HostMask*>;

/// For each j, the bits that `row` of the first masks shares with row j of the second ones.
void multiplyRow(std::span<const MaskPair> steps, int row,
                 std::array<std::uint64_t, tileRows>& products);

} // namespace trigon::correlation::bits
