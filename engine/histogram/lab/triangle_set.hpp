#pragma once

#include "core/sink.hpp"
#include "histogram/lab/binnings_job.hpp"

namespace trigon::histogram {

/// Triangles among points that lie on straight filaments: a segment Cox process (Stoyan, Kendall
/// and Mecke 1995) with Gaussian scatter. Randomly chosen pivots each give all their triangles that
/// lie in the lab's range.
struct TriangleSet {
    static constexpr double xiStep = 0.5; ///< Mpc/h

    std::vector<Triangle> triangles;
    /// Uniform points would give this many triangles per a² b² da db dμ.
    double randomDensity = 0;
    /// The points' ξ(r) in bins of `xiStep` from 0.
    std::vector<double> xi;

    /// Linear between the bins' centres.
    [[nodiscard]] double xiAt(double r) const
    {
        const double place = r / xiStep - 0.5;
        const auto bin = static_cast<std::size_t>(place);
        return xi[bin] + (place - static_cast<double>(bin)) * (xi[bin + 1] - xi[bin]);
    }
    [[nodiscard]] std::size_t bytes() const { return triangles.size() * sizeof(Triangle); }
};

/// The last pivot may bring a few more than `source.count`.
TriangleSet makeTriangles(const TriangleSource& source, Sink& sink);

} // namespace trigon::histogram
