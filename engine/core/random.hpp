#pragma once

#include "core/portable.hpp"

#include <cmath>
#include <cstdint>

namespace trigon {

/// SplitMix64's first output from `state` (Steele, Lea and Flood 2014).
TRIGON_HOST_DEVICE constexpr std::uint64_t mixBits(std::uint64_t state)
{
    std::uint64_t z = state + 0x9E3779B97F4A7C15ULL;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBULL;
    return z ^ (z >> 31U);
}

/// A number strictly between 0 and 1 from the top 53 bits.
TRIGON_HOST_DEVICE constexpr double unitInterval(std::uint64_t bits)
{
    return (static_cast<double>(bits >> 11U) + 0.5) * 0x1p-53;
}

/// Seeded numbers that do not depend on the device or the standard library. Streams of one seed
/// are independent, so give each parallel item its own.
class Random {
public:
    TRIGON_HOST_DEVICE explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
        : state_(mixBits(mixBits(seed) ^ stream))
    {
    }

    TRIGON_HOST_DEVICE std::uint64_t bits() { return mixBits(state_++); }
    TRIGON_HOST_DEVICE double uniform() { return unitInterval(bits()); }
    TRIGON_HOST_DEVICE double uniform(double low, double high)
    {
        return low + exact::times(high - low, uniform());
    }
    /// 0 to `count` - 1.
    TRIGON_HOST_DEVICE std::uint64_t below(std::uint64_t count) { return bits() % count; }
    TRIGON_HOST_DEVICE double normal()
    {
        constexpr double turn = 6.283185307179586;
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(turn * uniform());
    }

    /// Fisher-Yates.
    template <typename Range>
    void shuffle(Range& items)
    {
        for (auto left = items.size(); left > 1; --left) {
            const auto last = items[left - 1];
            auto& chosen = items[below(left)];
            items[left - 1] = chosen;
            chosen = last;
        }
    }

private:
    std::uint64_t state_;
};

} // namespace trigon
