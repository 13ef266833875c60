#pragma once

#include <cstddef>
#include <vector>

namespace trigon::nbody {

/// A time at which all particles are in step.
struct Moment {
    double logA = 0;
    double redshift = 0;
    std::vector<std::size_t> outputs; ///< that are due, as indices into the job's redshifts
};

/// Whether a job's redshift and a file's, which people round differently, mean the same moment.
bool sameMoment(double redshift, double otherRedshift);

/// The start, and the end of each long step. Between two outputs the steps are equal in ln a and at
/// most `longestStep`. Refuses an output before the start.
std::vector<Moment> planMoments(double startRedshift, const std::vector<double>& outputRedshifts,
                                double longestStep);

} // namespace trigon::nbody
