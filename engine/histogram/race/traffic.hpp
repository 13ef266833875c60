#pragma once

#include <cstdint>

namespace trigon::histogram {

/// The values of a race, which lie between 0 and 1.
enum class Traffic : std::uint8_t {
    Uniform,
    Peaked,   ///< nine in ten are equal, and the rest uniform
    Sorted,   ///< normal about 1/2 with σ = 1/8, in rising order; a few lie outside
    Shuffled, ///< the same values in random order
};

} // namespace trigon::histogram
