#include "nbody/eisenstein_hu.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trigon::nbody {

using std::pow;
using std::sqrt;

// Numbers in brackets are the paper's equations.
EisensteinHu::EisensteinHu(double omegaMatter, double omegaBaryon, double h)
    : h_(h), baryonShare_(std::max(omegaBaryon / omegaMatter, 1e-8)) // the fit divides by it
{
    const double theta2 = pow(2.7255 / 2.7, 2);
    const double matter = omegaMatter * h * h;
    const double baryons = baryonShare_ * matter;

    const double zEquality = 2.5e4 * matter / (theta2 * theta2); // (2)
    kEquality_ = 7.46e-2 * matter / theta2;                      // (3)
    const double b1 = 0.313 * pow(matter, -0.419) * (1 + 0.607 * pow(matter, 0.674));
    const double b2 = 0.238 * pow(matter, 0.223);
    const double zDrag = 1291 * pow(matter, 0.251) / (1 + 0.659 * pow(matter, 0.828)) *
                         (1 + b1 * pow(baryons, b2)); // (4)

    // The paper's z in (5) and (14) stands for 1/a, which (2) already is.
    const auto momentumRatio = [&](double inverseA) {
        return 31.5e3 * baryons / (theta2 * theta2 * inverseA); // (5)
    };
    const double rDrag = momentumRatio(1 + zDrag);
    const double rEquality = momentumRatio(zEquality);
    soundHorizon_ =
        2 / (3 * kEquality_) * sqrt(6 / rEquality) *
        std::log((sqrt(1 + rDrag) + sqrt(rDrag + rEquality)) / (1 + sqrt(rEquality)));       // (6)
    kSilk_ = 1.6 * pow(baryons, 0.52) * pow(matter, 0.73) * (1 + pow(10.4 * matter, -0.95)); // (7)

    const double a1 = pow(46.9 * matter, 0.670) * (1 + pow(32.1 * matter, -0.532));
    const double a2 = pow(12 * matter, 0.424) * (1 + pow(45 * matter, -0.582));
    alphaCold_ = pow(a1, -baryonShare_) * pow(a2, -pow(baryonShare_, 3)); // (11)
    const double c1 = 0.944 / (1 + pow(458 * matter, -0.708));
    const double c2 = pow(0.395 * matter, -0.0266);
    betaCold_ = 1 / (1 + c1 * (pow(1 - baryonShare_, c2) - 1)); // (12)

    const double y = zEquality / (1 + zDrag);
    const double root = sqrt(1 + y);
    const double g = y * (-6 * root + (2 + 3 * y) * std::log((root + 1) / (root - 1))); // (15)
    alphaBaryon_ = 2.07 * kEquality_ * soundHorizon_ * pow(1 + rDrag, -0.75) * g;       // (14)
    // NOLINTNEXTLINE(modernize-use-std-numbers): the exponent is fitted, and no logarithm
    betaNode_ = 8.41 * pow(matter, 0.435); // (23)
    betaBaryon_ =
        0.5 + baryonShare_ + (3 - 2 * baryonShare_) * std::hypot(17.2 * matter, 1.0); // (24)
}

double EisensteinHu::pressureless(double k, double alpha, double beta) const
{
    const double q = k / (13.41 * kEquality_); // (10)
    const double logarithm = std::log(std::numbers::e + 1.8 * beta * q);
    const double c = 14.2 / alpha + 386 / (1 + 69.9 * pow(q, 1.08)); // (20)
    return logarithm / (logarithm + c * q * q);                      // (19)
}

double EisensteinHu::coldPart(double k) const
{
    const double f = 1 / (1 + pow(k * soundHorizon_ / 5.4, 4)); // (18)
    return f * pressureless(k, 1, betaCold_) + (1 - f) * pressureless(k, alphaCold_, betaCold_);
}

double EisensteinHu::baryonPart(double k) const
{
    const double ks = k * soundHorizon_;
    const double shifted = ks / std::cbrt(1 + pow(betaNode_ / ks, 3)); // (22)
    const double envelope =
        pressureless(k, 1, 1) / (1 + pow(ks / 5.2, 2)) +
        alphaBaryon_ / (1 + pow(betaBaryon_ / ks, 3)) * std::exp(-pow(k / kSilk_, 1.4)); // (21)
    return envelope * std::sin(shifted) / shifted;
}

double EisensteinHu::operator()(double wavenumber) const
{
    const double k = wavenumber * h_;
    return baryonShare_ * baryonPart(k) + (1 - baryonShare_) * coldPart(k); // (16)
}

} // namespace trigon::nbody
