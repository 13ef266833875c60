// What one triangle adds to a form factor, in float32. Like complex_inl.hpp, this is included
// inside the namespace of each kind of `Real`. Phases are u = q.r, so the nodes of the divided
// differences are i u.

template <typename Phase>
struct PhaseVector {
    Phase x;
    Phase y;
    Phase z;
};

template <typename Real, typename Phase>
TRIGON_FORMULA Phase phaseAt(const PhaseVector<Phase>& q, Vec3f r)
{
    return mulAdd(q.x, Real(r.x), mulAdd(q.y, Real(r.y), q.z * Real(r.z)));
}

/// (exp(i u) - 1) / (i u), for |u| up to 1.
template <typename Real, typename Phase>
TRIGON_FORMULA Complex<Real> meanOfExp(Phase u)
{
    const Phase square = u * u;
    return plusI(
        polynomial<Real>(square, 1.F, -1.F / 6, 1.F / 120, -1.F / 5040, 1.F / 362880),
        u * polynomial<Real>(square, 1.F / 2, -1.F / 24, 1.F / 720, -1.F / 40320, 1.F / 3628800));
}

/// The second divided difference of exp at close nodes i a, i b and -i (a + b). As they add up to
/// 0, the sum of h_m / (m + 2)! is a polynomial in their two other symmetric functions.
template <typename Real, typename Phase>
TRIGON_FORMULA Complex<Real> closeDifference(Phase a, Phase b)
{
    const Phase s = mulAdd(a, a + b, b * b);
    const Phase t = a * b * (a + b);
    const Phase minusSquare = -(t * t);
    const Phase even =
        mulAdd(polynomial<Real>(s, 1.F / 40320, -3.F / 3628800, 6.F / 479001600), minusSquare,
               polynomial<Real>(s, 1.F / 2, -1.F / 24, 1.F / 720, -1.F / 40320, 1.F / 3628800,
                                -1.F / 479001600));
    const Phase odd =
        mulAdd(minusSquare, Real(1.F / 39916800),
               polynomial<Real>(s, 1.F / 120, -2.F / 5040, 3.F / 362880, -4.F / 39916800));
    return plusI(even, t * odd);
}

/// The same at spread-out nodes i (mean + a), i (mean + b), i (mean + c). Once they are named so
/// that a and b are the closest pair, only that pair can need a series.
template <typename Real, typename Phase>
TRIGON_FORMULA Complex<Real> spreadDifference(Phase mean, Phase a, Phase b, Real shift)
{
    const Phase c = -(a + b);
    const Real gapAB = norm(a - b);
    const Real gapBC = norm(b - c);
    const auto bcCloser = gapBC < gapAB;
    const auto caClosest = norm(c - a) < select(bcCloser, gapBC, gapAB);
    const Phase first = select(caClosest, c, select(bcCloser, b, a));
    const Phase second = select(caClosest, a, select(bcCloser, c, b));
    const Phase third = -(first + second);

    const Complex<Real> atFirst = expI(mean + first, shift);
    const Complex<Real> atSecond = expI(mean + second, shift);
    const Complex<Real> atThird = expI(mean + third, shift);
    const Phase gap = second - first;
    const Complex<Real> shortSlope =
        select(norm(gap) < Real(1), timesI(atFirst * meanOfExp<Real>(gap)),
               (atSecond - atFirst) * reciprocal(gap));
    const Complex<Real> longSlope = (atThird - atSecond) * reciprocal(third - second);
    return (shortSlope - longSlope) * reciprocal(third - first);
}

/// (1 - cos u) / u + i (1 - sin(u) / u) for u from 0 to 8, by Chebyshev fits of the two functions
/// that remain once their zeros at 0 are divided out.
template <typename Real>
TRIGON_FORMULA Complex<Real> chordDefect(Real u)
{
    const Real square = u * u;
    const Real t = mulAdd(square, Real(1.F / 32), Real(-1));
    return {u * polynomial<Real>(t, 5.9317634e-3F, -0.057742655F, 0.17196859F, -0.16000335F,
                                 0.076369494F, -0.022602843F, 4.5997147e-3F, -7.0191105e-4F,
                                 7.9653844e-5F),
            square * polynomial<Real>(t, 0.034488197F, -0.048766401F, 0.04652229F, -0.025614735F,
                                      8.8164061e-3F, -2.0605046e-3F, 3.4824817e-4F, -4.5361725e-5F,
                                      4.5248262e-6F)};
}

/// Of the sum of the nodes' squares about their mean. Beyond it, the two larger gaps between them
/// are at least 1.
constexpr float closeNodes = 3;

/// The mean of exp(i q.r - shift) over the triangle, halved.
template <typename Real, typename Phase>
TRIGON_FORMULA Complex<Real> triangleIntegral(Phase mean, Phase a, Phase b, Real shift)
{
    const auto close = norm(a) + norm(b) + norm(a + b) < Real(closeNodes);
    if (allOf(close)) {
        return expI(mean, shift) * closeDifference<Real>(a, b);
    }
    if constexpr (std::is_same_v<Phase, Real>) {
        // Real nodes can be sorted. Seen from the middle one, they need no further exponential.
        const Real highest = greater(greater(a, b), -(a + b));
        const Real lowest = lesser(lesser(a, b), -(a + b));
        const Real middle = -(highest + lowest);
        const Real above = greater(highest - middle, Real(1e-12F));
        const Real below = greater(middle - lowest, Real(0));
        if (allOf(greater(above, below) < Real(8))) {
            return expI(mean + middle, shift) *
                   ((chordDefect(above) + conjugate(chordDefect(below))) *
                    reciprocal(above + below));
        }
    }
    const Complex<Real> spread = spreadDifference(mean, a, b, shift);
    if (anyOf(close)) {
        return select(close, expI(mean, shift) * closeDifference<Real>(a, b), spread);
    }
    return spread;
}

/// The sum of h_m / (m + 3)! for nodes within 1 of 0: the tetrahedron to the origin, over its
/// determinant.
template <typename Real>
TRIGON_FORMULA Complex<Real> tetrahedronSeries(Complex<Real> x1, Complex<Real> x2, Complex<Real> x3)
{
    Complex<Real> inOne{Real(1)};
    Complex<Real> inTwo = inOne;
    Complex<Real> inThree = inOne;
    float factor = 1.F / 6;
    Complex<Real> sum{Real(factor)};
    for (int degree = 1; degree <= 10; ++degree) {
        inOne = inOne * x1;
        inTwo = mulAdd(inTwo, x2, inOne);
        inThree = mulAdd(inThree, x3, inTwo);
        factor /= static_cast<float>(degree + 3);
        sum = mulAdd(inThree, Real(factor), sum);
    }
    return sum;
}

/// `sum` plus this facet's term, as `FacetTerm` defines it. `Close` promises close nodes.
template <FacetTerm Term, bool Close = false, typename Real, typename Phase>
TRIGON_FORMULA Complex<Real> addFacet(Complex<Real> sum, const Facet& facet,
                                      const PhaseVector<Phase>& q, Real shift)
{
    const auto mean = phaseAt<Real>(q, facet.centroid);
    if constexpr (Term == FacetTerm::Centroid) {
        return mulAdd(expI(mean, shift), phaseAt<Real>(q, facet.normal), sum);
    } else if constexpr (Term == FacetTerm::CentroidNear) {
        return mulAdd(timesI(meanOfExp<Real>(mean)), mean * phaseAt<Real>(q, facet.normal), sum);
    } else {
        const auto a = phaseAt<Real>(q, facet.first);
        const auto b = phaseAt<Real>(q, facet.second);
        if constexpr (Term == FacetTerm::Exact && Close) {
            return mulAdd(expI(mean, shift),
                          closeDifference<Real>(a, b) * conjugate(phaseAt<Real>(q, facet.normal)),
                          sum);
        } else if constexpr (Term == FacetTerm::Exact) {
            return mulAdd(triangleIntegral(mean, a, b, shift),
                          conjugate(phaseAt<Real>(q, facet.normal)), sum);
        } else {
            const Complex<Real> series =
                tetrahedronSeries(timesI(mean + a), timesI(mean + b), timesI(mean - a - b));
            return mulAdd(series, Real(dot(facet.normal, facet.centroid)), sum);
        }
    }
}
