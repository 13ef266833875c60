// The primitives under the shared formulas, a whole vector at a time. Highway includes this once
// for each instruction set.
#if defined(TRIGON_SCATTERING_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef TRIGON_SCATTERING_LANES
#undef TRIGON_SCATTERING_LANES
#else
#define TRIGON_SCATTERING_LANES
#endif

#include "scattering/formula.hpp"

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace trigon::scattering::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A vector that behaves as a number.
template <typename T>
struct Lanes {
    using Tag = hn::ScalableTag<T>;
    static constexpr int count = hn::MaxLanes(Tag{});
    struct Condition {
        hn::Mask<Tag> mask;
    };

    hn::Vec<Tag> v;

    Lanes() = default;
    TRIGON_FORMULA explicit Lanes(T value) : v(hn::Set(Tag{}, value)) {}
    TRIGON_FORMULA explicit Lanes(hn::Vec<Tag> vector) : v(vector) {}
    static TRIGON_FORMULA Lanes load(const T* from) { return Lanes(hn::LoadU(Tag{}, from)); }
    TRIGON_FORMULA void store(T* to) const { hn::StoreU(v, Tag{}, to); }

    friend TRIGON_FORMULA Lanes operator+(Lanes a, Lanes b) { return Lanes(hn::Add(a.v, b.v)); }
    friend TRIGON_FORMULA Lanes operator-(Lanes a, Lanes b) { return Lanes(hn::Sub(a.v, b.v)); }
    friend TRIGON_FORMULA Lanes operator*(Lanes a, Lanes b) { return Lanes(hn::Mul(a.v, b.v)); }
    friend TRIGON_FORMULA Lanes operator/(Lanes a, Lanes b) { return Lanes(hn::Div(a.v, b.v)); }
    friend TRIGON_FORMULA Lanes operator-(Lanes a) { return Lanes(hn::Neg(a.v)); }
    friend TRIGON_FORMULA Condition operator<(Lanes a, Lanes b) { return {hn::Lt(a.v, b.v)}; }
};

template <typename T>
TRIGON_FORMULA Lanes<T> mulAdd(Lanes<T> a, Lanes<T> b, Lanes<T> c)
{
    return Lanes<T>(hn::MulAdd(a.v, b.v, c.v));
}

template <typename T>
TRIGON_FORMULA Lanes<T> select(typename Lanes<T>::Condition condition, Lanes<T> yes, Lanes<T> no)
{
    return Lanes<T>(hn::IfThenElse(condition.mask, yes.v, no.v));
}

template <typename T>
TRIGON_FORMULA Lanes<T> lesser(Lanes<T> a, Lanes<T> b)
{
    return Lanes<T>(hn::Min(a.v, b.v));
}

template <typename T>
TRIGON_FORMULA Lanes<T> greater(Lanes<T> a, Lanes<T> b)
{
    return Lanes<T>(hn::Max(a.v, b.v));
}

TRIGON_FORMULA bool anyOf(Lanes<float>::Condition condition)
{
    return !hn::AllFalse(Lanes<float>::Tag{}, condition.mask);
}

TRIGON_FORMULA bool allOf(Lanes<float>::Condition condition)
{
    return hn::AllTrue(Lanes<float>::Tag{}, condition.mask);
}

/// The same angle within half a turn of 0.
TRIGON_FORMULA Lanes<double> principalAngle(Lanes<double> angle)
{
    const Lanes<double> turns(hn::Round((angle * Lanes<double>(std::numbers::inv_pi / 2)).v));
    return mulAdd(turns, Lanes<double>(-2 * std::numbers::pi), angle);
}

TRIGON_FORMULA void sinCos(Lanes<double> angle, Lanes<double>& sine, Lanes<double>& cosine)
{
    hn::SinCos(Lanes<double>::Tag{}, principalAngle(angle).v, sine.v, cosine.v);
}

/// Good to 1e-7 in absolute terms, which is all that a sum of waves needs, at half the cost of
/// Highway's. Half turns are taken out, and their parity gives the sign.
TRIGON_FORMULA void sinCos(Lanes<float> angle, Lanes<float>& sine, Lanes<float>& cosine)
{
    using Real = Lanes<float>;
    const Real rounder(0x1.8p23F);
    const Real rounded = mulAdd(angle, Real(std::numbers::inv_pi_v<float>), rounder);
    const Real halfTurns = rounded - rounder;
    const Real x = mulAdd(halfTurns, Real(8.742278e-8F),
                          mulAdd(halfTurns, Real(-std::numbers::pi_v<float>), angle));
    const Real square = x * x;
    Real odd = mulAdd(square, Real(2.6342118e-6F), Real(-1.9822575e-4F));
    odd = mulAdd(square, mulAdd(square, odd, Real(8.3332406e-3F)), Real(-0.16666666F));
    Real even = mulAdd(square, Real(-2.6291653e-7F), Real(2.4774328e-5F));
    even = mulAdd(square, mulAdd(square, even, Real(-1.3888648e-3F)), Real(0.04166666F));
    even = mulAdd(square, even, Real(-0.5F));
    const hn::RebindToUnsigned<Real::Tag> bits;
    const auto sign = hn::BitCast(Real::Tag{}, hn::ShiftLeft<31>(hn::BitCast(bits, rounded.v)));
    sine.v = hn::Xor(mulAdd(square * x, odd, x).v, sign);
    cosine.v = hn::Xor(mulAdd(square, even, Real(1)).v, sign);
}

template <typename T>
TRIGON_FORMULA Lanes<T> exponential(Lanes<T> x)
{
    return Lanes<T>(hn::Exp(typename Lanes<T>::Tag{}, x.v));
}

template <typename T>
TRIGON_FORMULA Lanes<T> squareRoot(Lanes<T> x)
{
    return Lanes<T>(hn::Sqrt(x.v));
}

#include "scattering/complex_inl.hpp"

} // namespace trigon::scattering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
