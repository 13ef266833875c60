#pragma once

#include "core/bulk_vector.hpp"
#include "core/vec3.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace trigon::correlation {

/// Points ready for counting. Every number is finite.
struct Catalog {
    /// Mpc/h, wrapped if there is a box; unit vectors for an angular job.
    BulkVector<Vec3d> positions;
    std::vector<double> weights;       ///< empty if all are 1
    std::vector<std::int32_t> regions; ///< empty without a region column
    std::vector<float> redshifts;      ///< for display; empty without a redshift or cz column
    /// Equal for equal catalogs, so it can stand for one in a cache key.
    std::string identity;

    [[nodiscard]] std::size_t size() const { return positions.size(); }
    [[nodiscard]] std::size_t bytes() const
    {
        return positions.size() * sizeof(Vec3d) + weights.size() * sizeof(double) +
               regions.size() * sizeof(std::int32_t) + redshifts.size() * sizeof(float);
    }
};

} // namespace trigon::correlation
