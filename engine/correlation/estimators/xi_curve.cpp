#include "correlation/estimators/xi_curve.hpp"

#include "correlation/estimators/estimators.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace trigon::correlation {

XiCurve::XiCurve(const Axis& r, std::vector<double> xi) : xi_(std::move(xi))
{
    for (int bin = 0; bin < r.size(); ++bin) {
        midpoints_.push_back(r.centre(bin));
    }
}

double XiCurve::at(double r, std::size_t& above) const
{
    if (r <= midpoints_.front() || r >= midpoints_.back()) {
        return r <= midpoints_.front() ? xi_.front() : xi_.back();
    }
    if (above == 0 || r < midpoints_[above - 1] || r >= midpoints_[above]) {
        above = std::ranges::upper_bound(midpoints_, r) - midpoints_.begin();
    }
    const double share = (r - midpoints_[above - 1]) / (midpoints_[above] - midpoints_[above - 1]);
    return share == 0 ? xi_[above - 1] : xi_[above - 1] + share * (xi_[above] - xi_[above - 1]);
}

bool XiCurve::covers(const Sides& sides) const
{
    return std::ranges::min(sides) >= midpoints_.front() &&
           std::ranges::max(sides) <= midpoints_.back();
}

TwoPointPart XiCurve::partOf(const Sides& sides) const
{
    Hints hints{};
    return partOf(sides, hints);
}

TwoPointPart XiCurve::partOf(const Sides& sides, Hints& hints) const
{
    const double a = at(sides[0], hints[0]);
    const double b = at(sides[1], hints[1]);
    const double c = at(sides[2], hints[2]);
    return {a + b + c, a * b + b * c + c * a};
}

TwoPointPart XiCurve::meanOver(std::span<const WeightedTriangle> triangles) const
{
    TwoPointPart total;
    double weight = 0;
    Hints hints{};
    for (const WeightedTriangle& triangle : triangles) {
        const TwoPointPart part = partOf(triangle.sides, hints);
        total.sum += triangle.weight * part.sum;
        total.products += triangle.weight * part.products;
        weight += triangle.weight;
    }
    return {ratio(total.sum, weight), ratio(total.products, weight)};
}

std::vector<TwoPointPart> binMeans(const TriangleBinning& binning, const XiCurve& xi,
                                   double mostNodes, const Sink& sink)
{
    constexpr int highestOrder = 64;
    const double nodesInBin = mostNodes / static_cast<double>(binning.size());
    // The kinks of xi can make two low orders agree by chance, so start as high as is cheap.
    const int firstOrder = std::clamp(static_cast<int>(std::cbrt(nodesInBin / 1000)), 2, 8);
    const auto differ = [](double coarse, double fine) {
        return std::abs(coarse - fine) > 2e-4 * std::abs(fine);
    };

    std::vector<TwoPointPart> means(binning.size());
#pragma omp parallel for schedule(dynamic)
    for (std::size_t index = 0; index < means.size(); ++index) {
        TwoPointPart& mean = means[index];
        for (int order = firstOrder; order <= highestOrder && !sink.cancelled(); order *= 2) {
            const auto triangles = binning.quadrature(binning.binAt(index), order);
            const TwoPointPart coarse = std::exchange(mean, xi.meanOver(triangles));
            const bool settled = order > firstOrder && !differ(coarse.sum, mean.sum) &&
                                 !differ(coarse.products, mean.products);
            if (settled || triangles.empty() ||
                8.0 * static_cast<double>(triangles.size()) > nodesInBin) {
                break;
            }
        }
    }
    sink.throwIfCancelled();
    return means;
}

} // namespace trigon::correlation
