#pragma once

#include "scattering/chebyshev.hpp"
#include "scattering/grid_sums.hpp"

#include <optional>

namespace trigon::scattering {

/// A fine grid from a coarse one. About the solid's centre, its form factor is band-limited along
/// each axis by half its size. So it is summed at Chebyshev nodes, whose number does not grow with
/// the grid's, and taken from there to the grid by a matrix product for each axis.
///
/// A centroid sum is band-limited only once it is multiplied by q·q. Where that is small, dividing
/// by it again would magnify errors, so those points are summed directly.
class GridInterpolation {
public:
    struct Outcome {
        FormFactors values;
        /// The worst of |a - b| / (|b| + 0.01 max |b|) over a sample of points, with b the direct
        /// sum and the maximum taken over the nodes. The volume stands in for it if that is larger.
        double sampledError = 0;
    };

    /// Both must outlive this.
    GridInterpolation(const Grid& grid, const Solid& solid);

    /// The time on one thread, by the same measure as `Body::secondsPerValue`.
    [[nodiscard]] double seconds() const;
    /// Whether it is clearly faster than the direct sum.
    [[nodiscard]] bool pays() const;
    /// Of the workshop's ranks, all sum nodes, and only the leader gets the outcome.
    [[nodiscard]] Outcome compute(Workshop& workshop) const;

private:
    /// Takes out what is not band-limited, or puts it back. Returns the points that were too near
    /// q·q = 0 for that.
    std::vector<std::int64_t> rescale(FormFactors& values, const Grid& grid, bool back,
                                      const Sink& sink) const;
    [[nodiscard]] FormFactors expand(FormFactors values, Sink& sink) const;
    [[nodiscard]] double sampledError(const FormFactors& values, double largest,
                                      Workshop& workshop) const;

    const Grid& grid_;
    const Solid& solid_;
    bool centroid_;
    /// Nothing along an axis that has hardly more points than it would need nodes.
    std::array<std::optional<NodeAxis>, 3> axes_;
    Grid nodes_;
    double leastSquare_ = 0; ///< of |q·q|, for a centroid sum
};

} // namespace trigon::scattering
