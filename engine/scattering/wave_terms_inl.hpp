// The waves in the layers, the table's weights and the interference function of one ray, in
// float64. Like complex_inl.hpp, this is included inside the namespace of each kind of `Real`,
// which declares `principalAngle`, `expMinusOne` and `wave`, that is exp(i u), before it.

template <typename Real>
TRIGON_FORMULA Complex<Real> verticalWavenumber(const Medium& medium, double k, Real sine)
{
    const double re = medium.susceptibility.real();
    const double im = medium.susceptibility.imag();
    if (re == 0 && im == 0) {
        return {sine * Real(k), Real(0)};
    }
    // A trace of absorption keeps the root off zero at the critical angle of a clear medium.
    return principalRoot(
               Complex<Real>{mulAdd(sine, sine, Real(re)), Real(im > 1e-24 ? im : 1e-24)}) *
           Real(k);
}

/// One step of Parratt's recursion, which runs upwards from the substrate.
template <typename Real>
struct Crossing {
    Complex<Real> kappa;       ///< in the medium reached
    Complex<Real> transmitted; ///< into the medium below, for a unit wave from its own upper face
    Complex<Real> reflected;
    Complex<Real> ratio; ///< of the upward to the downward wave at that face
};

/// From medium j + 1 into medium j.
template <typename Real>
TRIGON_FORMULA Crossing<Real> crossUpwards(const Crossing<Real>& from, const Medium* media, int j,
                                           double k, Real sine)
{
    const Complex<Real> below = from.kappa;
    const Complex<Real> kappa = verticalWavenumber(media[j], k, sine);
    const Complex<Real> half = reciprocal(kappa) * Real(0.5);
    Complex<Real> plus = (kappa + below) * half;
    Complex<Real> minus = (kappa - below) * half;
    if (const double sigma = media[j + 1].roughness; sigma > 0) {
        const Real variance(sigma * sigma / 2);
        plus = plus * wave(timesI((below - kappa) * (below - kappa)) * variance);
        minus = minus * wave(timesI((below + kappa) * (below + kappa)) * variance);
    }
    const Complex<Real> passage =
        j == 0 ? Complex<Real>{Real(1), Real(0)} : wave(kappa * Real(media[j].thickness));
    const Complex<Real> transmitted = passage * reciprocal(mulAdd(minus, from.ratio, plus));
    const Complex<Real> reflected = transmitted * mulAdd(plus, from.ratio, minus);
    return {kappa, transmitted, reflected, passage * reflected};
}

template <typename Real>
TRIGON_FORMULA Crossing<Real> startIn(const Medium& substrate, double k, Real sine)
{
    const Complex<Real> zero{Real(0), Real(0)};
    return {verticalWavenumber(substrate, k, sine), zero, zero, zero};
}

/// The Lagrange weights at x of the nodes -2 to 3.
template <typename Real, typename Phase>
TRIGON_FORMULA std::array<Phase, 6> lagrangeWeights(Phase x)
{
    const Phase a = x + Phase{Real(2)};
    const Phase b = x + Phase{Real(1)};
    const Phase d = x - Phase{Real(1)};
    const Phase e = x - Phase{Real(2)};
    const Phase f = x - Phase{Real(3)};
    const Phase middleAndLast = (x * d) * (e * f);
    const Phase firstAndLast = (a * b) * (e * f);
    const Phase firstAndMiddle = (a * b) * (x * d);
    return {b * middleAndLast * Real(-1.0 / 120), a * middleAndLast * Real(1.0 / 24),
            d * firstAndLast * Real(-1.0 / 12),   x * firstAndLast * Real(1.0 / 12),
            f * firstAndMiddle * Real(-1.0 / 24), e * firstAndMiddle * Real(1.0 / 120)};
}

/// A ray in one medium; the waves are as in `Waves`.
template <typename Real>
struct Passage {
    Real qx;
    Real qy;
    Complex<Real> kappa;
    Complex<Real> down;
    Complex<Real> up;
};

/// The amplitude of a piece from its table's values at -kappa and +kappa. `centre` is measured from
/// the medium's upper face.
template <typename Real>
TRIGON_FORMULA Complex<Real> amplitudeOf(const Passage<Real>& ray, Vec3d centre, double thickness,
                                         Complex<Real> atMinus, Complex<Real> atPlus)
{
    const Complex<Real> sideways{mulAdd(ray.qx, Real(centre.x), ray.qy * Real(centre.y)), Real(0)};
    // The substrate has no lower face to refer to, and nothing comes up in it.
    const Real height(thickness + centre.z > 0 ? thickness + centre.z : 0.0);
    return mulAdd(ray.down * wave(mulAdd(ray.kappa, Real(-centre.z), sideways)), atMinus,
                  ray.up * wave(mulAdd(ray.kappa, height, sideways)) * atPlus);
}

/// exp(z) - 1, with all its digits near 0.
template <typename Real>
TRIGON_FORMULA Complex<Real> stepFromOne(Complex<Real> z)
{
    const Real growth = expMinusOne(z.re);
    const Complex<Real> half = wave(Complex<Real>{z.im * Real(0.5), Real(0)});
    const Real size = (growth + Real(1)) * Real(2);
    return {growth - size * half.im * half.im, size * half.im * half.re};
}

/// The interference function of a chain, whose links each multiply a wave by exp(link). Without an
/// end that gives 0 / 0 at link = 0, for which the chain's `limit` stands.
template <typename Real>
TRIGON_FORMULA Real interferenceOf(const Chain& chain, Real qx, Real qy)
{
    const Real qSquared = mulAdd(qx, qx, qy * qy);
    const Real phase = chain.radial ? squareRoot(qSquared) * Real(chain.x)
                                    : mulAdd(qx, Real(chain.x), qy * Real(chain.y));
    const Complex<Real> link{mulAdd(qSquared, Real(-chain.variance / 2), Real(-chain.damping)),
                             principalAngle(phase)};
    const Complex<Real> step = stepFromOne(link);
    if (chain.count == 0) {
        return select(norm(link) < Real(1e-28), Real(chain.limit),
                      -expMinusOne(link.re + link.re) / norm(step));
    }
    const Real n(static_cast<double>(chain.count));
    const Complex<Real> tail = (step + Complex<Real>{Real(1), Real(0)}) *
                               (stepFromOne(link * n) - step * n) * reciprocal(step * step * n);
    const Real value = mulAdd(tail.re, Real(2), Real(1));
    return select(norm(link * n) < Real(1e-14), n, select(value < Real(0), Real(0), value));
}

/// The mean over the orientations of the product of their chains.
template <typename Real>
TRIGON_FORMULA Real interferenceOf(const Order& order, const Chain* chains, Real qx, Real qy)
{
    Real mean(0);
    for (int turn = 0; turn < order.turns; ++turn) {
        Real product(1.0 / order.turns);
        for (int i = 0; i < order.chainsEach; ++i) {
            product = product * interferenceOf(chains[turn * order.chainsEach + i], qx, qy);
        }
        mean = mean + product;
    }
    if (order.jitter == 0) {
        return mean;
    }
    const Real kept =
        expMinusOne(mulAdd(qx, qx, qy * qy) * Real(-order.jitter * order.jitter)) + Real(1);
    return mulAdd(kept, mean - Real(1), Real(1));
}
