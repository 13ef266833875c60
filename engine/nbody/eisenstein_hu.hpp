#pragma once

namespace trigon::nbody {

/// The matter transfer function with baryon wiggles of Eisenstein and Hu 1998 (ApJ 496, 605), for a
/// microwave background at 2.7255 K. Members are named after the paper's symbols, in Mpc without h.
class EisensteinHu {
public:
    EisensteinHu(double omegaMatter, double omegaBaryon, double h);

    /// `wavenumber` in h/Mpc. It tends to 1 on large scales.
    double operator()(double wavenumber) const;

private:
    [[nodiscard]] double pressureless(double k, double alpha, double beta) const;
    [[nodiscard]] double coldPart(double k) const;
    [[nodiscard]] double baryonPart(double k) const;

    double h_;
    double baryonShare_;
    double kEquality_ = 0;
    double kSilk_ = 0;
    double soundHorizon_ = 0;
    double alphaCold_ = 0;
    double betaCold_ = 0;
    double alphaBaryon_ = 0;
    double betaBaryon_ = 0;
    double betaNode_ = 0;
};

} // namespace trigon::nbody
