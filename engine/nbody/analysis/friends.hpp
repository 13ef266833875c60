#pragma once

#include "nbody/particles.hpp"

namespace trigon::nbody {

/// Friends-of-friends. For each particle, in ID order, a label below the number of particles that
/// it shares with just its group. The length is in ticks.
std::vector<std::uint32_t> labelFriends(const Particles& particles, double linkingLength,
                                        Executor& executor);

/// The offsets in ticks of a group's members from its first, unwrapped along the links.
std::vector<Vec3d> unwrapGroup(std::span<const Point> members, double linkingLength);

} // namespace trigon::nbody
