#pragma once

#include "parallel/domain.hpp"

#include <array>
#include <span>
#include <vector>

namespace trigon::parallel {

/// A periodic cube cut into slabs along x, each of those into columns along y, and each of those
/// into domains along z (Makino 2004). Domains are numbered in C order, and none is empty.
class Multisection {
public:
    /// Cuts so that all domains hold equally many of the samples; without any, evenly.
    explicit Multisection(Vec3<int> shape, std::vector<Place> samples = {});

    /// Averages each cut. The first has the largest weight, and each further one has one less.
    static Multisection weightedMean(std::span<const Multisection> newestFirst, int largestWeight);

    [[nodiscard]] Domain domainOf(int rank) const;
    [[nodiscard]] int ownerOf(Place place) const;
    /// The other ranks whose domains come within `ticks` of this one's along every axis.
    [[nodiscard]] std::vector<int> neighboursOf(int rank, std::uint64_t ticks) const;

    /// Where the slabs, the columns or the domains begin, for sending them to other ranks.
    [[nodiscard]] std::span<std::uint32_t> cuts(int axis) { return cuts_.at(axis); }

private:
    void cut(std::span<Place> samples, int axis);

    Vec3<int> shape_;
    std::array<std::vector<std::uint32_t>, 3> cuts_;
};

} // namespace trigon::parallel
