#include "nbody/schedule.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <cmath>

namespace trigon::nbody {

bool sameMoment(double redshift, double otherRedshift)
{
    return std::abs(redshift - otherRedshift) <= 1e-6 * (1 + redshift);
}

std::vector<Moment> planMoments(double startRedshift, const std::vector<double>& outputRedshifts,
                                double longestStep)
{
    std::vector<Moment> moments{{-std::log1p(startRedshift), startRedshift}};
    for (std::size_t output = 0; output < outputRedshifts.size(); ++output) {
        const double redshift = outputRedshifts[output];
        if (!sameMoment(redshift, startRedshift)) {
            if (redshift > startRedshift) {
                throw InputError("output.redshifts",
                                 fmt::format("{} lies before the start at redshift {:.8g}.",
                                             redshift, startRedshift));
            }
            const double from = moments.back().logA;
            const double to = -std::log1p(redshift);
            const double steps = std::ceil((to - from) / longestStep);
            for (int step = 1; step <= steps; ++step) {
                const double logA = std::lerp(from, to, step / steps);
                moments.push_back({logA, std::expm1(-logA)});
            }
            moments.back().redshift = redshift;
        }
        moments.back().outputs.push_back(output);
    }
    return moments;
}

} // namespace trigon::nbody
