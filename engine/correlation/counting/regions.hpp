#pragma once

#include "core/vec3.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace trigon::correlation {

/// Cuts space into compact regions that hold equal numbers of the given points, by halving it
/// again and again across its widest axis.
class RegionMap {
public:
    RegionMap(std::span<const Vec3d> points, int regions);

    [[nodiscard]] std::vector<std::int32_t> regionsOf(std::span<const Vec3d> points) const;

private:
    struct Cut {
        int axis = 0;
        double at = 0;
    };

    void divide(std::span<Vec3d> points, int first, int last);

    /// Cut m parts the regions below m from those from m on. There is no cut 0.
    std::vector<Cut> cuts_;
};

} // namespace trigon::correlation
