#pragma once

#include "tracking/seeder.hpp"

namespace trigon::tracking {

/// How well the seeds of one event match its particles.
struct Score {
    std::int64_t reconstructable = 0;
    std::int64_t found = 0; ///< of those
    std::int64_t fakes = 0;
};

/// The particles that seeding ought to find, in rising order: those with a hit of at least `ptMin`,
/// and with hits on all four layers of some chain of three pairs.
std::vector<std::int64_t> reconstructableParticles(const Event& event, const LayerGraph& graph,
                                                   double ptMin);

/// The particle that all four hits share; 0 for a fake.
std::int64_t particleOf(const Quadruplet& hits, const Event& event);

/// Those of `particles` that no quadruplet finds.
std::vector<std::int64_t> missedParticles(const std::vector<std::int64_t>& particles,
                                          const Seeds& seeds, const Event& event);

Score scoreOf(const std::vector<std::int64_t>& particles, const Seeds& seeds, const Event& event);

} // namespace trigon::tracking
