#pragma once

#include "device/cuda.cuh"

#include <cmath>

namespace trigon {

/// Sums of weights in shared memory, as 64-bit fixed-point numbers. Adding a double there is a
/// retry loop, while each half of such a number takes one atomic instruction.
///
/// A weight is rounded to 2^-51 of `heaviest`, a bound that the caller knows. Below about 2^-15 of
/// that, what rounding leaves over goes back to the caller. So each weight is good to 1.5e-11 of
/// itself, and most to far better.
class FixedSums {
public:
    /// Whether nearly all weights will leave nothing over.
    static constexpr bool suit(double heaviest, double typical)
    {
        return heaviest > 1e-200 && heaviest < 1e200 && heaviest <= 1024 * typical;
    }
    /// A power of two, so that scaling rounds nothing.
    static double scaleFor(double heaviest)
    {
        return std::ldexp(1.0, 50 - std::ilogb(heaviest * 1.001));
    }

    /// `memory` has two zeroed words for each of `size` sums.
    __device__ FixedSums(void* memory, int size, double scale)
        : lows_(static_cast<unsigned*>(memory)), highs_(static_cast<int*>(memory) + size),
          scale_(scale)
    {
    }

    /// Calls `spill(amount)` with what it cannot keep.
    template <typename Spill>
    __device__ void add(int index, double weight, Spill spill) const
    {
        constexpr double rounder = 0x1.8p52; // leaves the nearest integer in a double's low bits
        constexpr int roundersHigh = 0x43380000;
        const double rounded = fma(weight, scale_, rounder);
        const auto low = static_cast<unsigned>(__double2loint(rounded));
        const int high = __double2hiint(rounded) - roundersHigh;
        if (high >= -8 && high < 8) {
            if (const double rest = weight - (rounded - rounder) * unit(); rest != 0) {
                spill(rest);
            }
        }
        const int carry = atomicAdd(lows_ + index, low) + low < low ? 1 : 0;
        // 1024 threads can add 2^29 before the first of them gets to empty the word.
        if (abs(atomicAdd(highs_ + index, high + carry)) > 1 << 30) {
            spill(0x1p32 * atomicExch(highs_ + index, 0) * unit());
        }
    }

    [[nodiscard]] __device__ double at(int index) const
    {
        return (0x1p32 * highs_[index] + lows_[index]) * unit();
    }

private:
    /// The inverse of the scale, without the call that a division would bring into a hot loop.
    [[nodiscard]] __device__ double unit() const
    {
        return __hiloint2double(0x7FE00000 - __double2hiint(scale_), 0);
    }

    unsigned* lows_;
    int* highs_;
    double scale_;
};

} // namespace trigon
