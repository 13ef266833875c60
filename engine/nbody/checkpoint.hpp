#pragma once

#include "nbody/analysis/energy_ledger.hpp"
#include "nbody/particles.hpp"
#include "parallel/row_stream.hpp"

#include <optional>

namespace trigon::nbody {

/// All that a run has reached at one moment besides its particles.
struct Progress {
    std::size_t moment = 0;
    std::int64_t substeps = 0;
    EnergyLedger ledger;
    parallel::SplitFrame outputs; ///< those made so far, under their names in the result
};

/// Accelerations are left out: the same particles in the same order give the same bits again. So
/// are the domains, and any number of ranks can resume.
void saveCheckpoint(const Particles& particles, const Progress& progress, const Team& team,
                    Context& context);

/// If there is a checkpoint, replaces `particles` with an even share of its own.
std::optional<Progress> loadCheckpoint(Particles& particles, const Box& box, const Team& team,
                                       Context& context);

} // namespace trigon::nbody
