#pragma once

#include "core/frame.hpp"
#include "nbody/integrator_steps.hpp"

#include <vector>

namespace trigon::nbody {

/// The Layzer-Irvine equation in the form aK + U + ∫K da = constant, where K is the peculiar
/// kinetic energy and U/a the potential energy. A constant in U, such as self-energy, drops out.
class EnergyLedger {
public:
    /// After every long step, and at the start, where the potential is needed.
    void record(double a, Energies energies, bool withPotential);

    /// `energy_redshift` and `energy_drift`: the constant's change over the larger of aK and the
    /// change in U, at each moment with a potential.
    [[nodiscard]] Frame report() const;

    [[nodiscard]] Array state() const { return Array(entries_); }
    void restore(const Array& state) { entries_ = state.toDoubles(); }

private:
    std::vector<double> entries_; ///< a, K and U, or NaN for it, of each moment
};

} // namespace trigon::nbody
