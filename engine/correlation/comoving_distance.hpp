#pragma once

#include <vector>

namespace trigon::correlation {

/// Redshift to comoving distance in Mpc/h, in a flat universe without radiation, to 1e-13.
///
/// With s = 1/√(1 + z), D = 2 (c/H0) ∫ ds / √(Ωm + (1 − Ωm) s⁶) from s to 1. That integrand is
/// smooth and its range finite, so a table and one short Gauss-Legendre step serve any redshift.
class ComovingDistance {
public:
    explicit ComovingDistance(double omegaM);

    /// `redshift` must be finite and not negative.
    double operator()(double redshift) const;

private:
    /// Over 1 − s, which keeps its digits at small redshift.
    [[nodiscard]] double integral(double from, double to) const;

    double omegaM_;
    std::vector<double> table_;
};

} // namespace trigon::correlation
