#pragma once

#include "nbody/particles.hpp"

namespace trigon::nbody {

/// Sums over some members of a friends-of-friends group.
struct HaloSums {
    std::int64_t count = 0;
    double mass = 0; ///< in mean particle masses
    Vec3d moment;    ///< Σ m × the offset in ticks from the group's anchor, along the links
    Vec3d momentum;  ///< Σ m v

    void add(const HaloSums& other)
    {
        count += other.count;
        mass += other.mass;
        moment = moment + other.moment;
        momentum = momentum + other.momentum;
    }
};

/// The members of a group that one rank owns, or some of them.
struct HaloPiece {
    Row anchorRow = 0; ///< the whole group's lowest, which names it
    Point anchor;      ///< where that particle is
    HaloSums sums;
};

struct HaloPieces {
    std::vector<HaloPiece> pieces;
    std::vector<Row> members; ///< of the first piece, then of the second, and so on
};

/// This rank's pieces of all groups that may have `minMembers`. The particles must lie in its
/// domain, and the length is in ticks.
///
/// Each rank links its own particles and *guests*: copies of those just beyond its walls. Ranks
/// then pass on the lowest row that a piece knows of, and the way to that particle, until nothing
/// changes. So no rank needs a whole group, even one that spans the box.
HaloPieces findPieces(const Particles& particles, const Box& box, double scaleFactor,
                      double linkingLength, std::int64_t minMembers, Team& team);

} // namespace trigon::nbody
