#pragma once

#include "nbody/compute/tree.hpp"
#include "nbody/gravity/boundary_steps.hpp"
#include "nbody/team.hpp"
#include "parallel/exchange.hpp"

#include <optional>

namespace trigon::nbody {

/// Trades the sources of pair forces with the ranks whose particles are within reach: bodies near
/// the walls, and tree nodes in place of those that are small and far enough. Without such ranks it
/// does nothing.
class Boundary {
public:
    Boundary(OpeningRule rule, Team& team);

    /// Finds the peers. Within a long step particles stay with their rank, and may stray from its
    /// domain. Returns a box that holds all of this rank's.
    parallel::Domain survey(const Buffer<Body>& bodies);
    /// Tells the peers of the `active` cells near them, and flags the surroundings of theirs.
    void flagForPeers(CellFlags active, CellFlags wanted);

    /// Starts the trade. If `wanted` has flags, bodies go only to the peers that flagged them.
    void send(const Tree& tree, CellFlags wanted);
    [[nodiscard]] bool isUnderWay() const { return trade_.has_value(); }
    /// Call this now and then while the sources travel. It returns once the GPU is idle.
    void push();
    /// The peers' sources.
    const Buffer<Body>& receive();

private:
    [[nodiscard]] PeerRegions regionsOnDevice() const;

    OpeningRule rule_;
    Team* team_;
    std::vector<int> peers_;
    std::vector<parallel::Domain> regions_;
    Buffer<parallel::Domain> deviceRegions_;
    Buffer<std::uint32_t> near_;
    Buffer<std::uint32_t> opened_;
    Buffer<std::uint32_t> offers_;
    Buffer<std::uint32_t> receivers_;
    Buffer<Body> sources_;
    std::optional<parallel::Exchange<Body>> trade_;
};

} // namespace trigon::nbody
