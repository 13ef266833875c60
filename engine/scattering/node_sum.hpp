#pragma once

#include "scattering/chebyshev.hpp"
#include "scattering/solid.hpp"

#include <complex>
#include <vector>

namespace trigon::scattering {

/// Chebyshev nodes on the Ewald sphere in one medium, in the order [down, up][w][qy]: the incident
/// wave, and the vertical wavenumber and sideways component of the outgoing one.
struct NodeGrid {
    double incidentKx = 0;
    std::complex<double> incidentKappa;
    std::complex<double> wavenumberSquared; ///< in the medium
    /// The sphere's steepest slopes, which turn a solid's length into bandwidth along both axes.
    double qySlope = 0;
    double wSlope = 0;
    int sides = 2; ///< incident waves: the substrate has none that comes up
    NodeAxis qy;
    NodeAxis w;

    [[nodiscard]] std::int64_t size() const { return std::int64_t{sides} * w.count * qy.count; }
    /// Along qy and along w, about the centre of the bounds.
    [[nodiscard]] std::pair<double, double> bandwidths(const Bounds& bounds) const;
    [[nodiscard]] std::vector<WaveVector> vectors(std::int64_t first, std::int64_t count) const;
};

/// A solid's form factor about the centre of its bounds, times exp(-Im kappa_i half-height).
struct NodeValues {
    std::vector<std::complex<double>> values;

    [[nodiscard]] std::size_t bytes() const { return std::span(values).size_bytes(); }
};

/// The cheapest way to a solid's `NodeValues`. A fine mesh is summed patch by patch: a patch is
/// small, so it needs far fewer nodes, and is interpolated from those to the solid's.
class NodeSum {
public:
    /// The whole solid or one patch, with its own nodes.
    struct Summand {
        Solid solid;
        NodeGrid grid;
        std::vector<std::complex<double>> values;

        /// Fills in `count` of the values, on the calling thread.
        void evaluate(std::int64_t first, std::int64_t count, const Sink& sink);
    };

    NodeSum(const Solid& solid, const NodeGrid& grid, const Sink& sink);

    /// Roughly, on one thread.
    [[nodiscard]] double seconds() const;
    [[nodiscard]] double bytes() const;

    /// They have no room for their values yet.
    [[nodiscard]] std::span<Summand> summands() { return summands_; }
    /// Once all summands have their values, which this uses up.
    NodeValues finish(const Sink& sink);

private:
    Solid solid_;
    NodeGrid grid_;
    std::vector<Summand> summands_;
};

/// What it costs to turn a body's value into a solid's.
constexpr double secondsPerPhaseFactor = 6e-8;

} // namespace trigon::scattering
