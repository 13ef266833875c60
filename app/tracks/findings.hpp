#pragma once

#include "app/tracks/seeded_event.hpp"

namespace trigon::app::tracks {

/// What became of two, three or four hits.
struct Finding {
    std::vector<int> hits; ///< inner first
    QString kind;          ///< "Seed", "Link" or "Doublet"
    QString verdict;       ///< if it was rejected, the cut's key and both numbers
    bool accepted = false;
    double excess = 0; ///< the largest ratio of a value to its limit
};

/// Of two hits in either order.
Finding judgePair(const SeededEvent& event, int one, int other);

/// The seeds through a hit, what was rejected of its own particle, its links and doublets, and the
/// candidates that came closest.
std::vector<Finding> findingsAbout(const SeededEvent& event, int hit);

/// Where the hit is and whose; with a `picked` one, also the verdict on the two.
QString readoutOf(const SeededEvent& event, int hit, std::optional<int> picked);

} // namespace trigon::app::tracks
