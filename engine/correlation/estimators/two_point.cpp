#include "correlation/estimators/two_point.hpp"

#include "correlation/counting/census.hpp"

#include <cmath>
#include <numbers>

namespace trigon::correlation {
namespace {

/// The step of x^power across a bin, for x from 0 to `highest`.
double growth(const Axis& axis, int bin, int power, double highest = Bounds::endless)
{
    const auto raised = [&](double x) { return std::pow(std::clamp(x, 0.0, highest), power); };
    return raised(axis.upper(bin)) - raised(axis.lower(bin));
}

/// The share of a periodic box that each bin fills.
std::vector<double> analyticRr(const PairsJob& job)
{
    constexpr double pi = std::numbers::pi;
    const double volume = (*job.box)[0] * (*job.box)[1] * (*job.box)[2];
    const std::vector<NamedAxis> axes = job.axes();
    const bool projected = job.mode == PairMode::RpPi;
    const Axis whole;
    const Axis& inner = axes.size() > 1 ? axes[1].axis : whole;
    std::vector<double> shares;
    for (int i = 0; i < axes[0].axis.size(); ++i) {
        for (int j = 0; j < inner.size(); ++j) {
            shares.push_back(
                (projected ? 2 * pi * growth(axes[0].axis, i, 2) * growth(inner, j, 1)
                           : 4 * pi / 3 * growth(axes[0].axis, i, 3) * growth(inner, j, 1, 1)) /
                volume);
        }
    }
    return shares;
}

/// Appends, for each row of `xi`, its sum over the bins of `inner` times their `weight`.
void appendProjection(std::vector<double>& rows, std::span<const double> xi, const Axis& inner,
                      const std::function<double(int)>& weight)
{
    for (; !xi.empty(); xi = xi.subspan(inner.size())) {
        double sum = 0;
        for (int bin = 0; bin < inner.size(); ++bin) {
            sum += xi[bin] * weight(bin);
        }
        rows.push_back(sum);
    }
}

/// (2 ell + 1) times the integral of the Legendre polynomial up to `mu`, less a constant.
double legendreIntegral(unsigned ell, double mu)
{
    return std::legendre(ell + 1, mu) - (ell > 0 ? std::legendre(ell - 1, mu) : 0);
}

} // namespace

Frame twoPointEstimators(const PairsJob& job, const NormalisedTerms& terms)
{
    const Array::Shape shape = shapeOf(job.axes());
    Frame frame;
    std::vector<double> xi;
    if (terms.has("RR")) {
        xi = terms.combine({{1, "DD"}, {-2, "DR"}, {1, "RR"}});
    } else if (terms.has("R1R2")) {
        xi = terms.combine({{1, "D1D2"}, {-1, "D1R2"}, {-1, "R1D2"}, {1, "R1R2"}});
    } else if (job.box) {
        const std::vector<double> rr = analyticRr(job);
        xi = terms[job.data2 ? "D1D2" : "DD"];
        std::ranges::transform(xi, rr, xi.begin(),
                               [](double dd, double even) { return ratio(dd, even) - 1; });
        frame.put("analytic_rr", {rr, shape, ""});
    } else {
        return frame;
    }

    std::vector<double> rows;
    if (job.mode == PairMode::RpPi) {
        appendProjection(rows, xi, job.bins.pi,
                         [&](int bin) { return 2 * job.bins.pi.width(bin); });
        frame.put("wp", Array(rows, std::string(symbol(Unit::MpcOverH))));
    } else if (!job.ells.empty()) {
        const Axis& mu = job.bins.mu;
        for (const unsigned ell : job.ells) {
            appendProjection(rows, xi, mu, [&](int bin) {
                return legendreIntegral(ell, mu.upper(bin)) - legendreIntegral(ell, mu.lower(bin));
            });
        }
        frame.put("xi_ell", {rows, {job.ells.size(), shape[0]}, ""});
    }
    frame.put("xi", {std::move(xi), shape, ""});
    return frame;
}

} // namespace trigon::correlation
