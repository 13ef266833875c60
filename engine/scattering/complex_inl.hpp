// Complex arithmetic over any `Real`: float, double, or a vector of either.
//
// This file has no include guard and no namespace: scalar_math.hpp includes it for scalar and CUDA
// code, and lanes_inl.hpp once for each instruction set. They first declare `mulAdd`, `select`,
// `lesser`, `greater`, `anyOf`, `allOf`, `sinCos`, `exponential` and `squareRoot` for their kind of
// `Real`.
//
// A `Phase` is a `Real` or a `Complex<Real>`, so that one formula serves real wave vectors at a
// third of the cost.

template <typename Real>
struct Complex {
    Real re{};
    Real im{};

    friend TRIGON_FORMULA Complex operator+(Complex a, Complex b)
    {
        return {a.re + b.re, a.im + b.im};
    }
    friend TRIGON_FORMULA Complex operator-(Complex a, Complex b)
    {
        return {a.re - b.re, a.im - b.im};
    }
    friend TRIGON_FORMULA Complex operator-(Complex a) { return {-a.re, -a.im}; }
    friend TRIGON_FORMULA Complex operator*(Complex a, Real b) { return {a.re * b, a.im * b}; }
    friend TRIGON_FORMULA Complex operator*(Complex a, Complex b)
    {
        return {mulAdd(-a.im, b.im, a.re * b.re), mulAdd(a.im, b.re, a.re * b.im)};
    }
};

template <typename Real>
TRIGON_FORMULA Complex<Real> mulAdd(Complex<Real> a, Real b, Complex<Real> c)
{
    return {mulAdd(a.re, b, c.re), mulAdd(a.im, b, c.im)};
}

template <typename Real>
TRIGON_FORMULA Complex<Real> mulAdd(Complex<Real> a, Complex<Real> b, Complex<Real> c)
{
    return {mulAdd(-a.im, b.im, mulAdd(a.re, b.re, c.re)),
            mulAdd(a.im, b.re, mulAdd(a.re, b.im, c.im))};
}

template <typename Condition, typename Real>
TRIGON_FORMULA Complex<Real> select(Condition condition, Complex<Real> yes, Complex<Real> no)
{
    return {select(condition, yes.re, no.re), select(condition, yes.im, no.im)};
}

template <typename Real>
TRIGON_FORMULA Real norm(Real a)
{
    return a * a;
}

template <typename Real>
TRIGON_FORMULA Real norm(Complex<Real> a)
{
    return mulAdd(a.re, a.re, a.im * a.im);
}

template <typename Real>
TRIGON_FORMULA Real conjugate(Real a)
{
    return a;
}

template <typename Real>
TRIGON_FORMULA Complex<Real> conjugate(Complex<Real> a)
{
    return {a.re, -a.im};
}

template <typename Real>
TRIGON_FORMULA Real reciprocal(Real a)
{
    return Real(1) / a;
}

template <typename Real>
TRIGON_FORMULA Complex<Real> reciprocal(Complex<Real> a)
{
    return conjugate(a) * reciprocal(norm(a));
}

template <typename Real>
TRIGON_FORMULA Complex<Real> timesI(Complex<Real> a)
{
    return {-a.im, a.re};
}

/// a + i b
template <typename Real>
TRIGON_FORMULA Complex<Real> plusI(Real a, Real b)
{
    return {a, b};
}

template <typename Real>
TRIGON_FORMULA Complex<Real> plusI(Complex<Real> a, Complex<Real> b)
{
    return a + timesI(b);
}

/// exp(i u - shift). A real phase cannot overflow, and must come with no shift.
template <typename Real>
TRIGON_FORMULA Complex<Real> expI(Real u, Real /*shift*/)
{
    Complex<Real> value;
    sinCos(u, value.im, value.re);
    return value;
}

template <typename Real>
TRIGON_FORMULA Complex<Real> expI(Complex<Real> u, Real shift)
{
    return expI(u.re, shift) * exponential(-(u.im + shift));
}

/// The root with a real part of at least 0.
template <typename Real>
TRIGON_FORMULA Complex<Real> principalRoot(Complex<Real> a)
{
    const auto left = a.re < Real(0);
    const Real larger = squareRoot((squareRoot(norm(a)) + select(left, -a.re, a.re)) * Real(0.5));
    const Real smaller = a.im / (larger + larger);
    const Complex<Real> turned{smaller, larger};
    return select(left, select(a.im < Real(0), -turned, turned), Complex<Real>{larger, smaller});
}

/// Coefficients from the constant term up.
template <typename Real, typename Phase, typename... Higher>
TRIGON_FORMULA Phase polynomial([[maybe_unused]] Phase x, float constant, Higher... higher)
{
    if constexpr (sizeof...(higher) == 0) {
        return Phase{Real(constant)};
    } else {
        return mulAdd(polynomial<Real>(x, higher...), x, Phase{Real(constant)});
    }
}
