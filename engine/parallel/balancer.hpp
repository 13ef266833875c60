#pragma once

#include "parallel/multisection.hpp"
#include "parallel/process_grid.hpp"

#include <functional>

namespace trigon::parallel {

/// GreeM's sampling method (Ishiyama, Fukushige and Makino 2009). Each rank samples its particles
/// in proportion to what they have cost, so cuts that equalise samples equalise cost. Cuts are
/// averaged over the last five calls with weights 5, 4, 3, 2 and 1, which damps noise.
class Balancer {
public:
    /// The places of this rank's particles at some indices.
    using PlacesOf = std::function<std::vector<Place>(const std::vector<std::uint32_t>& indices)>;

    /// Starts with equal domains.
    explicit Balancer(const ProcessGrid& grid) : grid_(&grid), domains_(grid.shape()) {}

    /// `cost` is that of all this rank's particles, in any unit; if no rank has any, particles are
    /// counted. So that memory stays bounded, one counts as at least a quarter of the mean.
    void rebalance(std::size_t particles, double cost, const PlacesOf& placesOf);

    [[nodiscard]] const Multisection& domains() const { return domains_; }

private:
    [[nodiscard]] std::size_t samplesToTake(std::size_t particles, double cost) const;

    const ProcessGrid* grid_;
    Multisection domains_;
    std::vector<Multisection> history_; ///< on the leader, newest first
    std::uint64_t calls_ = 0;
};

} // namespace trigon::parallel
