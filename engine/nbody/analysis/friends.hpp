#pragma once

#include "nbody/particles.hpp"

namespace trigon::nbody {

/// Friends-of-friends. For each body, a label below their number that it shares with just its
/// group. The length is in ticks.
std::vector<std::uint32_t> labelFriends(const Buffer<Body>& bodies, const Box& box,
                                        double linkingLength, Executor& executor);

/// The offsets in ticks of a group's members from its first, unwrapped along the links.
std::vector<Vec3d> unwrapGroup(std::span<const Body> members, double linkingLength);

} // namespace trigon::nbody
