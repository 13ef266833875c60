#pragma once

#include "nbody/keys.hpp"

#include <array>
#include <vector>

namespace trigon::nbody {

/// In comoving Mpc/h, Msun/h and km/s, whose unit of time makes H0 = 100.
constexpr double hubbleConstant = 100;
constexpr double gravitationalConstant = 4.300917e-9;

/// Growth factors of first and second order, with their derivatives by ln a.
struct Growth {
    double first = 0;
    double firstRate = 0;
    double second = 0;
    double secondRate = 0;
};

/// The expansion of a flat universe of matter and w0-wa dark energy, and the growth of small
/// perturbations in it.
class Background {
public:
    explicit Background(const Cosmology& cosmology);

    /// E = H / H0.
    [[nodiscard]] double expansionRate(double a) const;
    /// Comoving.
    [[nodiscard]] double meanDensity() const;

    /// Normalised so that D(1) = 1.
    [[nodiscard]] Growth growth(double a) const;
    /// g: what D(1) is if D = a at early times.
    [[nodiscard]] double growthSuppression() const { return suppression_; }

    /// ∫dt/a and ∫dt/a² between two values of ln a.
    [[nodiscard]] double kickFactor(double fromLogA, double toLogA) const;
    [[nodiscard]] double driftFactor(double fromLogA, double toLogA) const;

private:
    using State = std::array<double, 4>; ///< D, D', D2, D2'

    [[nodiscard]] double darkEnergy(double a) const;
    [[nodiscard]] State slope(double logA, const State& state) const;
    [[nodiscard]] State advance(double logA, double step, const State& state) const;
    [[nodiscard]] State unnormalised(double logA) const;
    [[nodiscard]] double timeIntegral(double fromLogA, double toLogA, int powerOfA) const;

    double omegaMatter_;
    double w0_;
    double wa_;
    std::vector<State> history_; ///< at equal steps of ln a
    double suppression_ = 1;
};

} // namespace trigon::nbody
