#pragma once

#include "core/ranks.hpp"
#include "core/vec3.hpp"
#include "parallel/group.hpp"

#include <array>

namespace trigon::parallel {

/// The ranks as a periodic grid that is as near to a cube as their number allows, numbered in C
/// order. MPI's Cartesian topology may renumber them so that neighbours sit close on the network;
/// the leader stays the job's.
class ProcessGrid {
public:
    /// This process alone.
    ProcessGrid() = default;
    explicit ProcessGrid(const Ranks& ranks);

    [[nodiscard]] const Group& all() const { return all_; }
    [[nodiscard]] Vec3<int> shape() const { return shape_; }
    /// The ranks that differ from this one only along `axis`, numbered by their place on it.
    [[nodiscard]] const Group& line(int axis) const { return lines_.at(axis); }

    [[nodiscard]] Vec3<int> placeOf(int rank) const
    {
        return {rank / shape_.z / shape_.y, rank / shape_.z % shape_.y, rank % shape_.z};
    }

private:
    Group all_;
    Vec3<int> shape_{1, 1, 1};
    std::array<Group, 3> lines_;
};

} // namespace trigon::parallel
