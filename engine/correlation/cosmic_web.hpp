#pragma once

#include "core/random.hpp"
#include "core/sink.hpp"
#include "core/vec3.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace trigon::correlation {

/// A periodic mock of the cosmic web in the truncated Zel'dovich approximation (Coles, Melott and
/// Shandarin 1993). Galaxies start at random places, not on a lattice, more often where a Gaussian
/// field is dense, and follow that field's displacements into sheets, filaments and knots.
class CosmicWeb {
public:
    struct Parameters {
        Vec3d box;        ///< Mpc/h
        double smoothing; ///< Gaussian radius, Mpc/h; raised if the box is too large for the mesh
        double contrast;  ///< rms of the smoothed linear density
        std::int64_t seed;
    };

    CosmicWeb(const Parameters& parameters, Sink& sink);

    /// A position in Mpc/h, not yet wrapped into the box.
    Vec3d drawGalaxy(Random& random) const;

private:
    /// The displacement along x, y and z, and the linear density, for a density of unit rms.
    using Node = std::array<float, 4>;

    /// Quadratic B-spline, whose gradient is continuous, so the mesh leaves no creases.
    [[nodiscard]] Node interpolate(Vec3d position) const;

    Parameters parameters_;
    std::array<int, 3> shape_{};
    std::vector<Node> nodes_;
};

} // namespace trigon::correlation
