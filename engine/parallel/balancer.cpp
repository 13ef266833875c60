#include "parallel/balancer.hpp"

#include "core/random.hpp"

#include <algorithm>
#include <cmath>

namespace trigon::parallel {

std::size_t Balancer::samplesToTake(std::size_t particles, double cost) const
{
    constexpr double samplesPerRank = 1024;
    constexpr double mostSamples = 0x1p21; // the leader sorts them
    const Group& all = grid_->all();
    const auto count = static_cast<double>(particles);
    std::array sums{count, cost};
    all.sum<double>(sums);
    const double weight = sums[1] > 0 ? std::max(cost * sums[0] / sums[1], count / 4) : count;
    const double weights = all.total(particles > 0 ? weight : 0);
    const double samples = std::min(samplesPerRank * all.size(), mostSamples);
    return particles > 0 ? std::llround(samples * weight / weights) : 0;
}

void Balancer::rebalance(std::size_t particles, double cost, const PlacesOf& placesOf)
{
    constexpr int stepsAveraged = 5;
    const Group& all = grid_->all();
    // One from each stretch of the particles, which errs less than chance if they lie along a
    // curve.
    std::vector<std::uint32_t> indices(samplesToTake(particles, cost));
    Random random(calls_++, all.rank());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[i] = (i * particles + random.below(particles)) / indices.size();
    }
    std::vector<Place> samples = all.gather(placesOf(indices));
    if (all.leads()) {
        history_.insert(history_.begin(), Multisection(grid_->shape(), std::move(samples)));
        if (history_.size() > stepsAveraged) {
            history_.pop_back();
        }
        domains_ = Multisection::weightedMean(history_, stepsAveraged);
    }
    for (int axis = 0; axis < 3; ++axis) {
        all.broadcast(domains_.cuts(axis));
    }
}

} // namespace trigon::parallel
