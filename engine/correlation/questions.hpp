#pragma once

#include <string_view>

/// What the window gets from the correlation solvers.
///
/// A *frame* has the datasets of the result (docs/correlation.md). In it `counts/T` is what has
/// been counted so far, `share/T` the finished share of term T, and `weighted/T` and all estimators
/// are scaled up to the whole job. The pairs of `xi_r` are counted before the triangles. Frames
/// leave out `jackknife/xi`, `jackknife/zeta` and `jackknife/covariance`.
///
/// With `jackknife`, `errors/NAME` is the standard error of the estimator NAME, in its shape.
namespace trigon::correlation::questions {

/// Argument: `budget`, the most points of each catalog (100,000 if absent). For NAME in `data`,
/// `randoms`, `data2` and `randoms2`, as far as the job has them:
///
///     NAME/position   float32 [n, 3], an even subsample; unit vectors in mode `theta`
///     NAME/rows       int64, the size of the whole catalog
///     NAME/n_of_z     [bins], weighted and summing to 1, if every catalog has redshifts
///     edges/z         [bins + 1], with those
///
/// The attribute `selection_warning` is a sentence if the n(z) of data and randoms differ.
constexpr std::string_view catalog = "catalog";

/// Triplets only. Arguments: `bin`, a list of three indices, and `count` (50 if absent). The answer
/// is `triangles`, float32 [n, 3, 3]: the corners of up to `count` of the data's triangles in that
/// bin. In a box the first corner lies inside, and the others are its nearest images.
constexpr std::string_view sampleTriangles = "sample-triangles";

} // namespace trigon::correlation::questions
