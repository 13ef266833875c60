#include "correlation/comoving_distance.hpp"

#include <algorithm>
#include <cmath>

namespace trigon::correlation {
namespace {

constexpr double hubbleDistance = 2997.92458; // Mpc/h
constexpr int steps = 4096;

} // namespace

ComovingDistance::ComovingDistance(double omegaM) : omegaM_(omegaM), table_(steps)
{
    long double sum = 0;
    for (int step = 1; step < steps; ++step) {
        sum += integral((step - 1.0) / steps, static_cast<double>(step) / steps);
        table_[step] = static_cast<double>(sum);
    }
}

double ComovingDistance::operator()(double redshift) const
{
    const double root = std::sqrt(1 + redshift);
    const double end = redshift / root / (1 + root);
    const int step = std::min(static_cast<int>(end * steps), steps - 1);
    return 2 * hubbleDistance * (table_[step] + integral(static_cast<double>(step) / steps, end));
}

double ComovingDistance::integral(double from, double to) const
{
    const auto integrand = [&](double s) {
        const double cube = s * s * s;
        return 1 / std::sqrt(omegaM_ + (1 - omegaM_) * cube * cube);
    };
    const double half = (to - from) / 2;
    const double middle = 1 - (from + half);
    const double offset = half * std::sqrt(0.6);
    return half / 9 *
           (8 * integrand(middle) + 5 * (integrand(middle - offset) + integrand(middle + offset)));
}

} // namespace trigon::correlation
