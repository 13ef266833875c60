#pragma once

#include "core/sink.hpp"
#include "correlation/triangle.hpp"

#include <span>
#include <vector>

namespace trigon::correlation {

/// What the two-point function contributes to triangles.
struct TwoPointPart {
    double sum = 0;      ///< xi(a) + xi(b) + xi(c)
    double products = 0; ///< xi(a) xi(b) + xi(b) xi(c) + xi(c) xi(a)
};

/// Binned xi as a function of r: linear between the bins' midpoints, constant beyond them.
class XiCurve {
public:
    XiCurve(const Axis& r, std::vector<double> xi);

    /// Whether all three sides lie between the first midpoint and the last.
    [[nodiscard]] bool covers(const Sides& sides) const;

    [[nodiscard]] TwoPointPart partOf(const Sides& sides) const;
    /// The weighted mean; NaN if there are no triangles.
    [[nodiscard]] TwoPointPart meanOver(std::span<const WeightedTriangle> triangles) const;

private:
    /// For each side, the midpoint above its last length, or 0. The next length is often as near.
    using Hints = std::array<std::size_t, 3>;

    [[nodiscard]] TwoPointPart partOf(const Sides& sides, Hints& hints) const;
    double at(double r, std::size_t& above) const;

    std::vector<double> midpoints_;
    std::vector<double> xi_;
};

/// For each bin, the mean over its triangles as randoms fill it. The quadrature is refined until
/// two orders agree to 2e-4, or until all bins together would take more than `mostNodes`.
std::vector<TwoPointPart> binMeans(const TriangleBinning& binning, const XiCurve& xi,
                                   double mostNodes, const Sink& sink);

} // namespace trigon::correlation
