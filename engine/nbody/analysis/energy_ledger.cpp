#include "nbody/analysis/energy_ledger.hpp"

#include <algorithm>
#include <cmath>

namespace trigon::nbody {

void EnergyLedger::record(double a, Energies energies, bool withPotential)
{
    entries_.insert(entries_.end(), {a, energies.kinetic / (a * a),
                                     withPotential ? energies.potential : std::nan("")});
}

Frame EnergyLedger::report() const
{
    struct Entry {
        double a;
        double kinetic;
        double potential;
    };
    const auto entry = [this](std::size_t i) {
        return Entry{entries_[3 * i], entries_[3 * i + 1], entries_[3 * i + 2]};
    };
    const Entry start = entry(0);
    std::vector<double> redshifts{1 / start.a - 1};
    std::vector<double> drifts{0};
    double integral = 0;
    for (std::size_t i = 1; i < entries_.size() / 3; ++i) {
        const Entry before = entry(i - 1);
        const Entry now = entry(i);
        integral += (now.a - before.a) * (now.kinetic + before.kinetic) / 2;
        if (const double change = now.potential - start.potential; !std::isnan(change)) {
            redshifts.push_back(1 / now.a - 1);
            drifts.push_back((now.a * now.kinetic - start.a * start.kinetic + change + integral) /
                             std::max(std::abs(change), now.a * now.kinetic));
        }
    }
    Frame frame;
    frame.put("energy_redshift", Array(redshifts));
    frame.put("energy_drift", Array(drifts));
    return frame;
}

} // namespace trigon::nbody
