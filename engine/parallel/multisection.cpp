#include "parallel/multisection.hpp"

#include <algorithm>

namespace trigon::parallel {

Multisection::Multisection(Vec3<int> shape, std::vector<Place> samples) : shape_(shape)
{
    cut(samples, 0);
}

void Multisection::cut(std::span<Place> samples, int axis)
{
    constexpr std::uint64_t side = std::uint64_t{1} << 32U;
    const auto along = [axis](const Place& place) -> std::uint64_t { return place[axis]; };
    const int parts = shape_[axis];
    if (parts > 1) {
        std::ranges::sort(samples, {}, along);
    }
    std::uint64_t low = 0;
    auto first = samples.begin();
    for (int part = 1; part <= parts; ++part) {
        std::uint64_t high = side * part / parts;
        if (const std::size_t above = samples.size() * part / parts; part < parts && above > 0) {
            high = (along(samples[above - 1]) + along(samples[above]) + 1) / 2;
        }
        high = std::clamp(high, low + 1, side - (parts - part));
        const auto last = std::ranges::lower_bound(first, samples.end(), high, {}, along);
        cuts_.at(axis).push_back(low);
        if (axis < 2) {
            cut({first, last}, axis + 1);
        }
        low = high;
        first = last;
    }
}

Multisection Multisection::weightedMean(std::span<const Multisection> newestFirst,
                                        int largestWeight)
{
    Multisection mean = newestFirst.front();
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < mean.cuts(axis).size(); ++i) {
            std::uint64_t sum = 0;
            std::uint64_t weights = 0;
            for (std::size_t age = 0; age < newestFirst.size(); ++age) {
                sum += (largestWeight - age) * newestFirst[age].cuts_.at(axis)[i];
                weights += largestWeight - age;
            }
            mean.cuts(axis)[i] = sum / weights;
        }
    }
    return mean;
}

Domain Multisection::domainOf(int rank) const
{
    Domain domain;
    for (int axis = 2, index = rank; axis >= 0; index /= shape_[axis--]) {
        const std::vector<std::uint32_t>& cuts = cuts_.at(axis);
        const std::uint32_t end = (index + 1) % shape_[axis] == 0 ? 0 : cuts[index + 1];
        domain.low[axis] = cuts[index];
        domain.span[axis] = end - 1 - cuts[index];
    }
    return domain;
}

int Multisection::ownerOf(Place place) const
{
    int index = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const auto all = cuts_.at(axis).begin();
        const auto first = all + index * shape_[axis];
        index =
            static_cast<int>(std::upper_bound(first, first + shape_[axis], place[axis]) - all) - 1;
    }
    return index;
}

std::vector<int> Multisection::neighboursOf(int rank, std::uint64_t ticks) const
{
    const Domain own = domainOf(rank);
    std::vector<int> neighbours;
    const int perSlab = shape_.y * shape_.z;
    for (int first = 0; first < shape_.x * perSlab; first += perSlab) {
        if (own.gapTo(domainOf(first)).x > ticks) {
            continue;
        }
        for (int other = first; other < first + perSlab; ++other) {
            if (other != rank && own.widestGapTo(domainOf(other)) <= ticks) {
                neighbours.push_back(other);
            }
        }
    }
    return neighbours;
}

} // namespace trigon::parallel
