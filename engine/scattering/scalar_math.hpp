#pragma once

#include "scattering/formula.hpp"

#include <cmath>
#include <concepts>

/// The primitives under the shared formulas, one number at a time: for CUDA and plain C++.
namespace trigon::scattering::scalar {

template <std::floating_point T>
TRIGON_FORMULA T mulAdd(T a, T b, T c)
{
    return a * b + c;
}

template <std::floating_point T>
TRIGON_FORMULA T select(bool condition, T yes, T no)
{
    return condition ? yes : no;
}

TRIGON_FORMULA float lesser(float a, float b)
{
    return fminf(a, b);
}

TRIGON_FORMULA float greater(float a, float b)
{
    return fmaxf(a, b);
}

TRIGON_FORMULA bool anyOf(bool condition)
{
    return condition;
}

TRIGON_FORMULA bool allOf(bool condition)
{
    return condition;
}

template <std::floating_point T>
TRIGON_FORMULA void sinCos(T angle, T& sine, T& cosine)
{
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(T) == sizeof(float)) {
        // The hardware's sine is good to 4e-7 within half a turn of 0, so whole turns go first.
        constexpr float rounder = 0x1.8p23F;
        const float turns = __fmaf_rn(angle, 0.15915494F, rounder) - rounder;
        __sincosf(__fmaf_rn(turns, 1.7484555e-7F, __fmaf_rn(turns, -6.2831855F, angle)), &sine,
                  &cosine);
    } else {
        sincos(angle, &sine, &cosine);
    }
#else
    sine = std::sin(angle);
    cosine = std::cos(angle);
#endif
}

template <std::floating_point T>
TRIGON_FORMULA T exponential(T x)
{
    return std::exp(x);
}

template <std::floating_point T>
TRIGON_FORMULA T squareRoot(T x)
{
    return std::sqrt(x);
}

#include "scattering/complex_inl.hpp"

using Number = Complex<double>;

} // namespace trigon::scattering::scalar
