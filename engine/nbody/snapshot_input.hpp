#pragma once

#include "io/snapshot.hpp"
#include "nbody/jobs.hpp"
#include "nbody/particles.hpp"

#include <cstdint>
#include <vector>

namespace trigon::nbody {

enum class Velocities : std::uint8_t { Skip, Read };

/// This rank's even share of a snapshot in host memory, in the order of its files.
struct SnapshotContent {
    io::SnapshotHeader header;
    Box box;
    std::vector<Body> bodies;
    std::vector<Vec3f> momenta;
    std::vector<std::uint64_t> ids;
};

SnapshotContent readSnapshot(const SnapshotKeys& keys, Velocities velocities, const Team& team,
                             Context& context);

/// On the device, each with its row, but not yet in their domains. It sorts `content.ids` into
/// those of this rank's block of rows.
Particles loadParticles(SnapshotContent& content, Team& team);

} // namespace trigon::nbody
