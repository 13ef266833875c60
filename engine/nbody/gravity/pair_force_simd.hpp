// The formulas of pair_force.hpp, restated for Highway. It is included once for each target.
#if defined(TRIGON_PAIR_FORCE_SIMD) == defined(HWY_TARGET_TOGGLE)
#ifdef TRIGON_PAIR_FORCE_SIMD
#undef TRIGON_PAIR_FORCE_SIMD
#else
#define TRIGON_PAIR_FORCE_SIMD
#endif

#include "nbody/gravity/pair_kernel.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trigon::nbody::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, SourceList::slack>;
using Floats = hn::Vec<Tag>;
using IntegerTag = hn::RebindToSigned<Tag>;

template <typename Number>
HWY_INLINE Floats all(Number value)
{
    return hn::Set(Tag(), static_cast<float>(value));
}

/// Coefficients from the constant term upwards.
template <typename... Higher>
HWY_INLINE Floats polynomial(Floats x, double constant, Higher... higher)
{
    if constexpr (sizeof...(higher) == 0) {
        return all(constant);
    } else {
        return hn::MulAdd(polynomial(x, higher...), x, all(constant));
    }
}

HWY_INLINE Floats cube(Floats x)
{
    return hn::Mul(hn::Mul(x, x), x);
}

/// Up to 256 bits the divider keeps up with the other units. For wider vectors, the hardware's
/// estimate and one step of Newton's method are quicker.
constexpr bool dividesQuickly = hn::MaxLanes(Tag()) <= 8;

HWY_INLINE Floats squareRoot(Floats x)
{
    if constexpr (dividesQuickly) {
        return hn::Sqrt(x);
    }
    const Floats inverse = hn::ApproximateReciprocalSqrt(x);
    const Floats guess = hn::Mul(x, inverse);
    return hn::Mul(guess, hn::NegMulAdd(hn::Mul(guess, inverse), all(0.5), all(1.5)));
}

HWY_INLINE Floats quotient(Floats x, Floats divisor)
{
    if constexpr (dividesQuickly) {
        return hn::Div(x, divisor);
    }
    const Floats guess = hn::ApproximateReciprocal(divisor);
    return hn::Mul(hn::Mul(x, guess), hn::NegMulAdd(divisor, guess, all(2)));
}

HWY_INLINE Floats softenedForce(Floats u)
{
    const Floats inner = hn::MulAdd(hn::Mul(u, u), polynomial(u, -38.4, 32), all(32.0 / 3));
    const Floats outer = polynomial(u, 64.0 / 3, -48, 38.4, -32.0 / 3);
    return hn::IfThenElse(hn::Lt(u, all(0.5)), hn::Mul(cube(u), inner),
                          hn::MulSub(cube(u), outer, all(1.0 / 15)));
}

HWY_INLINE Floats softenedPotential(Floats u)
{
    return hn::IfThenElse(hn::Lt(u, all(0.5)),
                          hn::Mul(u, polynomial(u, 2.8, 0, -16.0 / 3, 0, 9.6, -6.4)),
                          polynomial(u, -1.0 / 15, 3.2, 0, -32.0 / 3, 16, -9.6, 32.0 / 15));
}

HWY_INLINE Floats zeta(Floats xi)
{
    return hn::Max(hn::Sub(xi, all(1)), hn::Zero(Tag()));
}

HWY_INLINE Floats lessMeshForce(Floats share, Floats xi, Floats xi2, Floats xi3)
{
    const Floats zeta3 = cube(zeta(xi));
    const Floats rim = hn::Mul(zeta3, polynomial(xi, 3.0 / 35, 18.0 / 35, 0.2));
    const Floats core = hn::MulAdd(xi2, polynomial(xi, -1.6, 0.5, 12.0 / 35, -0.15), all(1.6));
    return hn::NegMulAdd(zeta3, rim, hn::NegMulAdd(xi3, core, share));
}

HWY_INLINE Floats lessMeshPotential(Floats share, Floats xi)
{
    const Floats xi2 = hn::Mul(xi, xi);
    const Floats zeta3 = cube(zeta(xi));
    const Floats tail = polynomial(xi, 0.4, -0.1, -2.0 / 35, 3.0 / 140);
    const Floats well = hn::MulAdd(xi2, hn::MulAdd(xi2, tail, all(-0.8)), all(52.0 / 35));
    return hn::MulAdd(hn::Mul(hn::Mul(zeta3, zeta3), zeta(xi)), polynomial(xi, 3.0 / 35, 1.0 / 35),
                      hn::NegMulAdd(xi, well, share));
}

} // namespace trigon::nbody::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
