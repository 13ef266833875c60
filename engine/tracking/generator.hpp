#pragma once

#include "tracking/event.hpp"
#include "tracking/job.hpp"

namespace trigon::tracking {

/// Helices from a row of collisions through four cylinders, with scattering and noise. The hits
/// depend only on the seed, the event and the physics. A higher pile-up adds collisions to the same
/// event.
HitTable generateEvent(const Generation& generation, double field, std::int64_t event);

/// The mean number of hits in an event, roughly.
double typicalHits(const Generation& generation);

} // namespace trigon::tracking
